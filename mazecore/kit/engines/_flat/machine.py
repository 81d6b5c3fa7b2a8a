"""Running the kernels: their memory, and the way from a grid to a result."""

from __future__ import annotations

import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import repeat
from math import inf
from typing import Any

from attrs import evolve

from mazecore import DIRECTIONS, Grid, Position, Result, Search
from mazecore.kit.engines._flat import Plan, kernels
from mazecore.kit.engines._flat.kernels import (
    EXPANDED,
    GOAL,
    LARGEST,
    REACHED,
    STAMP,
    TICKET,
    WAITING,
)

_TURNS = 1 << 19
_LAST_STAMP = (1 << 16) - 2 * STAMP  # a search may need two
_EXACT_IN_FOUR_BYTES = float(2**24 - 256)


class Machine:
    """Runs the kernels in Python. A compiled engine overrides the first five members."""

    name = "flat"
    kernels: Any = kernels

    def array(self, buffer: Any, typecode: str) -> Any:
        """A buffer as the kernels index it."""
        return memoryview(buffer).cast("B").cast(typecode)  # type: ignore[call-overload]

    def boxes(self, targets: Sequence[tuple[int, int, int, int]]) -> Any:
        return targets

    def heap(self, grid: Grid, plan: Plan, old: Any, waiting: int) -> tuple[Any, int]:
        """A priority queue that holds the `waiting` nodes of `old`, and how many more it takes."""
        return (old if waiting else []), 8 * _TURNS

    def __init__(self) -> None:
        self._spare: list[_Memory] = []

    def search(self, grid: Grid, solver: Search, plan: Plan, limit: int | None) -> Result[Position]:
        """The result that `solver` would give."""
        if grid.is_goal(grid.start):
            return solver(grid, limit=limit)
        with self._memory(len(grid.floor)) as memory:
            run = _Run(self, grid, memory, grid.goals)
            most = -1 if limit is None else min(limit, 1 << 62)
            if plan.order == "priority":
                outcome = run.best_first(plan, [grid.start], most)
            else:
                outcome = run.classroom(plan.order == "stack", most)
            result = None if outcome == kernels.REOPENED else run.result(outcome)
            run.forget_goals()
        return result or solver(grid, limit=limit)

    def distances(self, grid: Grid, sources: Sequence[Position]) -> tuple[Any, Any, str]:
        """The answer to the hook `mazecore_distances`."""
        import numpy

        size = len(grid.floor)
        with self._memory(size) as memory:
            run = _Run(self, grid, memory, ())
            run.best_first(Plan("priority"), sources, -1)
            marks = numpy.asarray(memory.marks[:size])
            reached = marks >= memory.stamp
            costs = numpy.where(reached, run.best[:size], numpy.inf).astype(float)
            bits = numpy.array([DIRECTIONS[name].bit for name in run.names], numpy.uint8)
            came_by = bits.take(marks & kernels.WAY, mode="clip") * reached
        came_by[list(map(run.number, sources))] = 0
        return costs, came_by, self.name

    @contextmanager
    def _memory(self, size: int) -> Iterator[_Memory]:
        """Memory that no other thread is using. After an interruption it is not used again."""
        try:
            memory = self._spare.pop()
        except IndexError:
            memory = None
        if memory is None or len(memory.marks) < size or memory.stamp >= _LAST_STAMP:
            memory = _Memory(self.array, size)
        yield memory
        self._spare.append(memory)


class _Memory:
    """Up to ten bytes for each position. The system hands over a page when it is first used."""

    def __init__(self, array: Callable[[Any, str], Any], size: int) -> None:
        # ACCESS_COPY keeps a forked process from sharing it.
        wide, narrow = (mmap.mmap(-1, each * size, access=mmap.ACCESS_COPY) for each in (8, 2))
        self.marks = array(narrow, "H")
        # No step needs two of these at once, so they are views of the same bytes.
        self.doubles, self.singles = array(wide, "d"), array(wide, "f")
        self.line, self.taken = array(wide, "i"), array(wide, "B")
        self.tally = array(bytearray(8 * 5), "q")
        self.stamp = 0
        self.heap: Any = None


class _Run:
    """One search."""

    def __init__(
        self, machine: Machine, grid: Grid, memory: _Memory, goals: Sequence[Position]
    ) -> None:
        self.machine, self.grid, self.memory = machine, grid, memory
        self.names, self.ways = _ways(grid.order, grid.diagonal != "never", grid.cols)
        self.exits = machine.array(grid.exits, "B")
        costs = grid.costs or memoryview(grid.floor)  # floor is 1 wherever a move can go
        self.costs, self.whole = machine.array(costs, costs.format), costs.format == "B"
        self.goals = [self.number(goal) for goal in goals]
        self.best = memory.doubles
        self._afresh()

    def _afresh(self) -> None:
        memory = self.memory
        memory.stamp += STAMP
        for goal in self.goals:
            memory.marks[goal] = GOAL
        memory.tally[EXPANDED] = memory.tally[LARGEST] = 0

    def number(self, position: Position) -> int:
        row, col = position
        return row * self.grid.cols + col

    def forget_goals(self) -> None:
        for goal in self.goals:
            self.memory.marks[goal] = 0

    def classroom(self, newest_first: bool, limit: int) -> int:
        memory, start = self.memory, self.number(self.grid.start)
        memory.marks[start], memory.line[0], memory.tally[WAITING] = memory.stamp, start, 1
        given = (self.exits, self.ways, memory.marks, memory.stamp, memory.line, memory.tally)
        outcome = kernels.PAUSED
        while outcome == kernels.PAUSED:
            outcome = self.machine.kernels.classroom(*given, newest_first, limit, _TURNS)
        return outcome

    def best_first(self, plan: Plan, sources: Sequence[Position], limit: int) -> int:
        """Keep whole costs in four bytes, and start again with eight if they grow too large."""
        if self.whole and self.grid.diagonal == "never":
            self.best = self.memory.singles
            outcome = self._best_first(plan, sources, limit, _EXACT_IN_FOUR_BYTES)
            if outcome != kernels.TOO_DEAR:
                return outcome
            self.best = self.memory.doubles
            self._afresh()
        return self._best_first(plan, sources, limit, inf)

    def _best_first(
        self, plan: Plan, sources: Sequence[Position], limit: int, ceiling: float
    ) -> int:
        machine, grid, memory, tally = self.machine, self.grid, self.memory, self.memory.tally
        for ticket, source in enumerate(sources):
            memory.heap, _ = machine.heap(grid, plan, memory.heap, ticket)
            machine.kernels.begin(
                memory.heap, memory.marks, memory.stamp, self.best, ticket, self.number(source)
            )
        tally[REACHED] = tally[WAITING] = tally[TICKET] = len(sources)
        given = (self.exits, self.ways, memory.marks, memory.stamp, self.best, tally)
        guide = (
            self.costs,
            grid.cols,
            machine.boxes(grid._targets),
            float(grid.cheapest),
            plan.trust,
        )
        outcome = kernels.PAUSED
        while outcome == kernels.PAUSED:
            memory.heap, room = machine.heap(grid, plan, memory.heap, int(tally[WAITING]))
            turns = min(room // len(self.ways), _TURNS)
            outcome = machine.kernels.best_first(*given, memory.heap, *guide, ceiling, limit, turns)
        return outcome

    def result(self, outcome: int) -> Result[Position]:
        grid, name = self.grid, self.machine.name
        expanded, reached, largest, *_ = self.memory.tally.tolist()
        if outcome >= 0:
            path, moves, cost = self._route(outcome)
            return Result("solved", path, moves, cost, expanded, reached, largest, engine=name)
        ending = Result.gave_up if outcome == kernels.AT_LIMIT else Result.unreachable
        result = ending(grid, expanded, self._candidates(reached), largest)
        return evolve(result, reached=reached, engine=name)

    def _route(self, goal: int) -> tuple[Iterator[Position], list[str], float]:
        machine, memory, start = self.machine, self.memory, self.number(self.grid.start)
        steps = machine.kernels.trace_back(self.ways, memory.marks, start, goal, memory.taken)
        taken = memory.taken[:steps]
        rows, cols = (machine.array(bytearray(4 * steps + 4), "i") for _ in range(2))
        cost = machine.kernels.follow(
            self.ways, self.costs, self.grid.cols, start, taken, rows, cols
        )
        names = self.names
        moves = [names[way] for way in taken.tobytes()[::-1]]
        whole = self.whole and cost.is_integer()
        return zip(rows.tolist(), cols.tolist(), strict=True), moves, int(cost) if whole else cost

    def _candidates(self, reached: int) -> list[Position]:
        """Some of the positions reached, among which is the nearest to a goal."""
        run, grid, memory = self.machine.kernels, self.grid, self.memory
        if not grid.goals:
            return []
        run.gather(
            self.exits, self.ways, memory.marks, memory.stamp, self.number(grid.start), memory.line
        )
        line = memory.line[:reached]
        if len(grid.goals) <= 4:
            return [divmod(run.closest(line, grid.cols, *goal), grid.cols) for goal in grid.goals]
        return list(map(divmod, line.tolist(), repeat(grid.cols)))


@lru_cache(maxsize=64)
def _ways(order: tuple[str, ...], diagonal: bool, cols: int) -> tuple[list[str], Any]:
    chosen = [DIRECTIONS[name] for name in order if diagonal or DIRECTIONS[name].length == 1]
    ways = tuple(
        (way, each.bit, each.rows * cols + each.cols, each.rows, each.cols, float(each.length))
        for way, each in enumerate(chosen)
    )
    return [each.name for each in chosen], ways
