"""The flat kernels, compiled."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
import numpy
from numba.extending import register_jitable

from mazecore import Grid
from mazecore.kit.engines._flat import Plan, kernels
from mazecore.kit.engines._flat.machine import Machine
from mazecore_engine_numba.branchless import quicker_classroom
from mazecore_engine_numba.queues import OPTIONS, Buckets, Heap

_SMALLEST = 1 << 16

# Numba's cache notices changes only to a kernel's own file. With this in its name, a kernel is
# compiled anew when anything that it calls changes.
_SOURCES = [Path(kernels.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
_EDITION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def _compiled(kernel: Callable[..., Any]) -> Any:
    copy = FunctionType(kernel.__code__, kernel.__globals__)
    copy.__qualname__ = f"{kernel.__name__}_{_EDITION}"
    try:
        return numba.njit(copy, cache=True, nogil=True, **OPTIONS)
    except RuntimeError:  # there is nowhere to keep the cache
        return numba.njit(copy, nogil=True, **OPTIONS)


register_jitable(**OPTIONS)(kernels.distance)
register_jitable(**OPTIONS)(kernels.classroom)
_NAMES = ("best_first", "begin", "trace_back", "follow", "gather", "closest")


class Compiled(Machine):
    name = "numba"
    kernels = SimpleNamespace(
        classroom=_compiled(quicker_classroom),
        **{name: _compiled(getattr(kernels, name)) for name in _NAMES},
    )

    def array(self, buffer: Any, typecode: str) -> Any:
        return numpy.frombuffer(buffer, typecode)

    def boxes(self, targets: Sequence[tuple[int, int, int, int]]) -> Any:
        return numpy.array(targets, "int64").reshape(-1, 4)

    def heap(self, grid: Grid, plan: Plan, old: Any, waiting: int) -> tuple[Any, int]:
        if not waiting:
            costs = grid.costs
            whole = grid.diagonal == "never" and (costs is None or costs.format == "B")
            kind = Buckets if whole and not plan.trust else Heap
            old = old if isinstance(old, kind) else kind.of(_SMALLEST)
            old.clear()
        elif 2 * waiting > old.capacity:
            old = old.doubled()
        return old, old.capacity - waiting
