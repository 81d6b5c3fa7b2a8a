"""What the routers' indexes share: their memory, their engine, and their results."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from time import perf_counter
from types import ModuleType
from typing import Any

import numpy

from mazecore import Graph, Grid, Result, UsageError, registry
from mazecore.api.job import no_engine
from mazecore.kit.engines._runtime import Runtime
from mazecore.kit.routers._search import EXPANDED, HEAP_FULL, NO_ROUTE, WIDTH
from mazecore.mazes.numbering import numbers_of
from mazecore.mazes.states import with_ends

_LAST_STAMP = 2**31 - 4


def runtime_for(library: ModuleType, engine: str | None, seconds: float) -> Runtime:
    """Compiled kernels if an engine offers them for a call of so many seconds, or else Python."""
    if engine not in ("python", Runtime.name):
        hook = registry.manager().hook
        found: Runtime | None = hook.mazecore_compile(
            library=library, seconds=seconds, wanted=engine
        )
        if found:
            return found
        if engine:
            raise no_engine(engine)
    return Runtime(library)


class Workspace:
    """The kernels and their arrays, for one thread at a time."""

    def __init__(self, runtime: Runtime, graph: tuple[Any, ...]) -> None:
        self.runtime, self.kernels = runtime, runtime.kernels
        *arrays, unit, slack = graph
        self.graph = (*(runtime.array(each, each.dtype.char) for each in arrays), unit, slack)
        size = len(arrays[0])  # with the goal
        self.tally, self.states = self.new(2, "q"), self.new(size, "i")
        self.work = (
            self.new(size, "d"),
            self.new(size, "i"),
            self.new(size, "i"),
            runtime.array(numpy.full(size, inf), "d"),
            self.new(WIDTH, "H"),
            self.new(2 * size, "i"),
            self.new(2 * size, "d"),
            self.tally,
        )
        self.stamp, self.heap, self.least_room = 0, None, 1
        self.more: tuple[Any, ...] = ()

    def new(self, size: int, typecode: str) -> Any:
        return self.runtime.array(numpy.zeros(size, typecode), typecode)


class LandmarkIndex:
    """Answers queries by a library's kernel `find`. A subclass makes a route of what that found."""

    def __init__(
        self,
        maze: Any,
        library: ModuleType,
        runtime: Runtime,
        engine: str | None,
        rows: tuple[Any, Any, Any],
        arrays: Mapping[str, Any],
    ) -> None:
        self.maze, self._library, self._runtime = maze, library, runtime
        self._may_change = engine is None and type(runtime) is Runtime
        self._graph = _checked(*rows, arrays)
        self._spare: list[Workspace] = []
        self._number, _, _ = numbers_of(maze)
        grid = maze.base if getattr(maze, "keeps_positions", False) else maze
        self._grid = grid if isinstance(grid, Grid) else None
        self._has_replace = hasattr(grid, "replace")

    def route(self, start: Any, goal: Any) -> Result[Any]:
        began = perf_counter()
        first, last = self.number(start, "start"), self.number(goal, "goal")
        space = self._take()
        path: Any = ()
        moves: Any = ()
        cost, status, message = None, "unreachable", "no route leads to a goal"
        if (found := self._find(space, first, last, True)) != NO_ROUTE:
            (path, moves, cost), status, message = self.trace(space, first, found), "solved", ""
        expanded, maze = int(space.tally[EXPANDED]), self._between(first, last)
        seconds = self._give_back(space, began)
        return Result(
            status, path, moves, cost, expanded, None, None, None, message,  # type: ignore[arg-type]
            self.name, space.runtime.name, seconds, maze,
        )  # fmt: skip

    def costs(self, starts: list[Any], goals: list[Any]) -> Any:
        firsts = [self.number(start, "start") for start in starts]
        lasts = [self.number(goal, "goal") for goal in goals]
        found = []
        for first, last in zip(firsts, lasts, strict=True):
            began, space = perf_counter(), self._take()
            cost = self._find(space, first, last, False)
            found.append(inf if cost == NO_ROUTE else cost)
            self._give_back(space, began)
        return numpy.array(found, float)

    def number(self, state: Any, role: str) -> int:
        if grid := self._grid:
            if type(state) is tuple and len(state) == 2:  # the usual case, quickly
                (row, col), cols = state, grid.cols
                is_inside = (
                    type(row) is type(col) is int and 0 <= row < grid.rows and 0 <= col < cols
                )
                if is_inside and grid.floor[row * cols + col]:
                    return row * cols + col  # type: ignore[no-any-return]
            state = grid._checked(state, role)
        try:
            return self._number(state)
        except (KeyError, TypeError):
            raise UsageError(f"the {role} {state!r} is not a state of the maze.") from None

    # What a subclass supplies.

    name = ""

    def more_arrays(self, space: Workspace) -> tuple[Any, ...]:
        """What else its kernel `find` needs."""
        raise NotImplementedError

    def trace(self, space: Workspace, start: int, cost: float) -> tuple[Any, Any, float]:
        """The states, the moves and the cost of the route that was just found."""
        raise NotImplementedError

    # The steps.

    def _find(self, space: Workspace, start: int, goal: int, tracing: bool) -> Any:
        while True:
            space.stamp += 2
            space.heap, room = space.runtime.heap(space.heap, 0, space.least_room)
            cost = space.kernels.find(
                space.graph, space.work, space.more, space.heap, room, space.stamp,
                start, goal, tracing,
            )  # fmt: skip
            if cost != HEAP_FULL:
                return cost
            space.least_room = 2 * room

    def _take(self) -> Workspace:
        """A workspace that no other thread has. After an interruption it is not used again."""
        try:
            space = self._spare.pop()
            if space.runtime is self._runtime and space.stamp < _LAST_STAMP:
                return space
        except IndexError:
            pass
        space = Workspace(self._runtime, self._graph)
        space.more = self.more_arrays(space)
        return space

    def _give_back(self, space: Workspace, began: float) -> float:
        self._spare.append(space)
        seconds = perf_counter() - began
        if self._may_change:
            runtime = runtime_for(self._library, None, min(seconds, 0.5))
            if type(runtime) is not Runtime:
                self._runtime, self._may_change = runtime, False
        return seconds

    def _between(self, start: int, goal: int) -> Any:
        """The maze with these ends, so that the result can be drawn."""
        maze = self.maze
        if type(maze) is Grid:  # as `replace` does, without checking them again
            first, last = divmod(start, maze.cols), divmod(goal, maze.cols)
            (row, col), grid = last, object.__new__(Grid)
            grid.__dict__.update(
                maze.__dict__,
                _start=first,
                goals=(last,),
                _goal_set=frozenset((last,)),
                _targets=((row, row, col, col),),
            )
            return grid
        if hasattr(maze, "unfold") and not self._grid:
            return maze  # its ends are states of its base
        _, state, _ = numbers_of(maze)
        if isinstance(maze, Graph):  # its estimates are for its own goals
            return maze.replace(start=state(start), goals=[state(goal)], estimates={})
        return with_ends(maze, state(start), [state(goal)]) if self._has_replace else maze


def _checked(offsets: Any, targets: Any, costs: Any, arrays: Mapping[str, Any]) -> tuple[Any, ...]:
    """The kernels' `graph`. Compiled code checks no index, and the arrays may come from a file."""
    table, zones, unit, size = (
        arrays["table"],
        arrays["zones"],
        float(arrays["unit"]),
        len(offsets) - 1,
    )
    tables = (offsets, targets, costs, table, zones)
    kinds = [numpy.dtype(name) for name in ("int64", "int32", "float64", "uint16", "uint32")]
    shapes = [(size + 1,), (offsets[-1],), (offsets[-1],), (size, WIDTH), (size, 3)]
    if not (
        [(each.dtype, each.shape) for each in tables] == list(zip(kinds, shapes, strict=True))
        and (numpy.diff(offsets, prepend=0) >= 0).all()
        and ((targets >= 0) & (targets < size) & (costs >= 0)).all()
        and 0 < unit < inf
    ):
        raise ValueError("the arrays do not fit the maze")
    slack = int((costs % unit).any())  # for the rounding of the table's entries
    return *(numpy.ascontiguousarray(each).reshape(-1) for each in tables), unit, slack
