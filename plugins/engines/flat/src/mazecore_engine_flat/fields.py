"""Choosing how to make a distance field: by SciPy if it is whole, and otherwise by a kernel."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from math import inf
from typing import Any

from mazecore import Grid, numbered
from mazecore.kit.engines._background import in_background, loading
from mazecore.kit.engines._flat import runs_of, size_of, suits_a_field
from mazecore.kit.engines._flat.grids import unbeaten
from mazecore.kit.engines._runtime import Runtime

_SMALLEST = 400  # states: a kernel is as quick below this
_REPAYS_THE_IMPORT = 150_000
_LARGEST = 1 << 23  # SciPy needs every move in memory, at up to 200 bytes a position

_MODULE = "mazecore_engine_flat.with_scipy"
_states_so_far = 0


def field(
    runtime: Runtime,
    maze: Any,
    sources: Any,
    values: Any,
    max_cost: float,
    towards: bool,
    wanted: str | None,
) -> Any:
    if not suits_a_field(maze, max_cost, wanted):
        return None
    size = size_of(maze)
    if max_cost == inf and _SMALLEST <= size <= _LARGEST and (by_scipy := _scipy(size, wanted)):
        numbering = numbered(maze).backwards() if towards else numbered(maze)
        if type(maze) is Grid:
            sources, values = unbeaten(maze, sources, values, towards)
        return *by_scipy(numbering, sources, values), runtime.name
    return runs_of(maze)(runtime, maze, backwards=towards).field(sources, values, max_cost)


def _scipy(size: int, wanted: str | None) -> Any:
    """SciPy's field, if this call repays the import. If several have, it starts beside them."""
    global _states_so_far
    if wanted or size >= _REPAYS_THE_IMPORT or "scipy.sparse.csgraph" in sys.modules:
        if wanted or not _import_in_background.cache_info().currsize:
            import_module(_MODULE)
    elif _states_so_far >= _REPAYS_THE_IMPORT // 4:
        _import_in_background()
    _states_so_far += size
    return getattr(sys.modules.get(_MODULE), "whole_field", None)


@cache
def _import_in_background() -> None:
    def work() -> None:
        with loading(), suppress(ImportError):
            import_module(_MODULE)

    in_background(work)
