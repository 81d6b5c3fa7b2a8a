"""Answering queries. This is the library that an engine may compile."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy

from mazecore import Graph, numbered
from mazecore.kit.engines._runtime import Runtime
from mazecore.kit.routers._index import LandmarkIndex, Workspace, runtime_for
from mazecore.kit.routers._search import STEPS, WIDTH
from mazecore_router_landmarks import kernels

__all__ = ["kernels", "open_index", "rehearse"]

_LIBRARY = sys.modules[__name__]
_SECONDS_A_STATE = 5e-6  # of preparing


class Index(LandmarkIndex):
    name = "landmarks"

    def __init__(
        self, maze: Any, arrays: Mapping[str, Any], runtime: Runtime, engine: str | None
    ) -> None:
        self._numbering = numbering = numbered(maze)
        rows = numbering.offsets, numbering.targets, numbering.costs
        super().__init__(maze, _LIBRARY, runtime, engine, rows, arrays)

    def more_arrays(self, space: Workspace) -> tuple[Any, ...]:
        return (space.states,)

    def trace(self, space: Workspace, start: int, cost: float) -> tuple[Any, Any, float]:
        moves = numpy.asarray(space.states)[: space.tally[STEPS]][::-1]
        return self._numbering.route(self.maze, start, moves)


def open_index(maze: Any, arrays: Mapping[str, Any], engine: str | None) -> Index:
    """Where preparing takes long, the engine is loaded as a part of it."""
    seconds = min(numbered(maze).size * _SECONDS_A_STATE, 10)
    return Index(maze, arrays, runtime_for(_LIBRARY, engine, seconds), engine)


def rehearse(runtime: Runtime) -> None:
    table, zones = numpy.zeros((2, WIDTH), "uint16"), numpy.zeros((2, 3), "uint32")
    arrays = {"table": table, "zones": zones, "unit": 1.0}
    Index(Graph([(0, 1)]), arrays, runtime, runtime.name).route(0, 1)
