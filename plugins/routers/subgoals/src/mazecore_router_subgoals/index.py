"""Preparing a grid and answering queries. This is the library that an engine may compile."""

import sys
from collections.abc import Mapping
from math import sqrt
from typing import Any

import numpy

from mazecore import DIRECTIONS, Grid
from mazecore.kit.engines._runtime import Runtime
from mazecore.kit.routers._index import LandmarkIndex, Workspace, runtime_for
from mazecore.kit.routers._search import STEPS, WIDTH
from mazecore_router_subgoals import kernels
from mazecore_router_subgoals.tables import Tables, tables_of

__all__ = ["kernels", "open_index", "prepare", "rehearse"]

_LIBRARY = sys.modules[__name__]
_NAMES = numpy.array(list(DIRECTIONS), object)
_SECONDS_A_SUBGOAL = 2e-5  # of linking, in Python


def prepare(grid: Grid, engine: str | None) -> dict[str, Any]:
    from mazecore.kit.routers import _landmarks

    tables = tables_of(grid)
    runtime = runtime_for(_LIBRARY, engine, len(tables.subgoals) * _SECONDS_A_SUBGOAL)
    links = _links(runtime, grid, tables)
    return links | _landmarks.prepare(*links.values())


def open_index(grid: Grid, arrays: Mapping[str, Any], engine: str | None) -> "Index":
    return Index(grid, arrays, runtime_for(_LIBRARY, engine, 0), engine)


class Index(LandmarkIndex):
    name = "subgoals"

    def __init__(
        self, grid: Grid, arrays: Mapping[str, Any], runtime: Runtime, engine: str | None
    ) -> None:
        self._tables = tables_of(grid)
        rows = arrays["offsets"], arrays["targets"], arrays["costs"]
        if len(arrays["offsets"]) != len(self._tables.subgoals) + 1:
            raise ValueError("the arrays do not fit the maze")
        super().__init__(grid, _LIBRARY, runtime, engine, rows, arrays)

    def more_arrays(self, space: Workspace) -> tuple[Any, ...]:
        size, grid = len(self.maze.floor), _for_kernels(space.runtime, self.maze, self._tables)
        return grid, space.states, space.new(size, "B"), *(space.new(size + 1, "H") for _ in "rc")

    def trace(self, space: Workspace, start: int, cost: float) -> tuple[Any, Any, float]:
        _, _, ways, rows, cols = space.more
        steps = int(space.tally[STEPS])
        path = zip(rows[: steps + 1].tolist(), cols[: steps + 1].tolist(), strict=True)
        return path, _NAMES.take(ways[:steps]).tolist(), steps if cost == steps else cost


def _links(runtime: Runtime, grid: Grid, tables: Tables) -> dict[str, Any]:
    """The graph of subgoals, in compressed rows."""
    count, given = len(tables.subgoals), _for_kernels(runtime, grid, tables)
    most = min(count, 4 + 8 * min(grid.rows, grid.cols))  # from one subgoal
    links = numpy.zeros(count + 1, "int64"), numpy.zeros(0, "int32"), numpy.zeros(0)
    done = 0
    while done < count:
        offsets, *others = links
        more = len(others[0]) // 2 + 2 * count + most
        links = offsets, *(numpy.pad(each, (0, more)) for each in others)
        arrays = (runtime.array(each, each.dtype.char) for each in links)
        done = runtime.kernels.link_all(given, done, *arrays, most)
    offsets, targets, costs = links
    used = slice(offsets[-1])
    return {"offsets": offsets, "targets": targets[used].copy(), "costs": costs[used].copy()}


def _for_kernels(runtime: Runtime, grid: Grid, tables: Tables) -> tuple[Any, ...]:
    slant = 2.0 if grid.diagonal == "never" else sqrt(2)
    return *(runtime.array(each, each.dtype.char) for each in tables), grid.cols, slant


def rehearse(runtime: Runtime) -> None:
    grid = Grid(2, 2, b"\1\1\1\0")  # with one subgoal
    table, zones = numpy.zeros((1, WIDTH), "uint16"), numpy.zeros((1, 3), "uint32")
    arrays = _links(runtime, grid, tables_of(grid)) | {"table": table, "zones": zones, "unit": 1.0}
    Index(grid, arrays, runtime, runtime.name).route((0, 1), (1, 0))
