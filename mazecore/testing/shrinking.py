"""Making a maze as small and plain as it can be while it still shows a fault."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations
from time import process_time

from attrs import evolve

from mazecore import Edge, Graph, Grid, UsageError
from mazecore.testing.battery import Case, Plan

_BUDGET = 2  # seconds of work


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Take any simpler maze that still fails, and go on from there until none does."""
    deadline = process_time() + _BUDGET
    while True:
        for plan in _simpler(case.plan):
            if process_time() > deadline:
                return case
            if still_fails(smaller := evolve(case, plan=plan)):
                case = smaller
                break
        else:
            return case


def _simpler(plan: Plan) -> Iterator[Plan]:
    if len(plan.goals) > 1:
        yield from (plan.replace(goals=[goal]) for goal in plan.goals)  # type: ignore[list-item]
    yield from _simpler_grids(plan) if isinstance(plan, Grid) else _simpler_graphs(plan)


def _simpler_grids(grid: Grid) -> Iterator[Grid]:
    rows, cols = list(range(grid.rows)), list(range(grid.cols))
    if grid.diagonal != "never":
        yield grid.replace(diagonal="never")
    for kept in _fewer(rows):
        yield from _rebuilt(grid, kept, cols)
    for kept in _fewer(cols):
        yield from _rebuilt(grid, rows, kept)
    if grid.costs:
        yield from _rebuilt(grid, rows, cols, costs=[1] * len(grid.floor))
    for index, cost in enumerate(grid.costs or ()):
        for price in dict.fromkeys((1, round(cost), cost - 1) if cost > 1 else (1,)):
            if price != cost and price >= 1 and abs(price - 1) <= abs(cost - 1) + 0.5:
                costs = list(grid.costs or ())
                costs[index] = price
                yield from _rebuilt(grid, rows, cols, costs=costs)
    for index in range(len(grid.floor)):
        if not grid.floor[index]:
            floor = grid.floor[:index] + b"\1" + grid.floor[index + 1 :]
            yield from _rebuilt(grid, rows, cols, floor=floor)
    # Two rival routes often have to shrink together, or the fault is gone.
    for kept in _two_fewer(rows):
        yield from _rebuilt(grid, kept, cols)
    for kept in _two_fewer(cols):
        yield from _rebuilt(grid, rows, kept)


def _fewer(lines: list[int]) -> Iterator[list[int]]:
    """The rows or columns less a long run of them, then less shorter runs."""
    run = len(lines) // 2
    while run:
        yield from (lines[:at] + lines[at + run :] for at in range(0, len(lines), run))
        run //= 2


def _two_fewer(lines: list[int]) -> Iterator[list[int]]:
    if 2 < len(lines) < 16:
        yield from map(list, combinations(lines, len(lines) - 2))


def _rebuilt(
    grid: Grid,
    rows: list[int],
    cols: list[int],
    floor: bytes | None = None,
    costs: list[float] | None = None,
) -> Iterator[Grid]:
    """The grid with only these rows and columns, unless that spoils it."""
    kept = [row * grid.cols + col for row in rows for col in cols]
    floor, prices = floor or grid.floor, costs or grid.costs

    def moved(position: tuple[int, int]) -> tuple[int, int]:
        """A start or goal on a line that goes moves to the next line."""
        row, col = sum(r < position[0] for r in rows), sum(c < position[1] for c in cols)
        return min(row, len(rows) - 1), min(col, len(cols) - 1)

    try:
        smaller = Grid(
            len(rows),
            len(cols),
            bytes(floor[i] for i in kept),
            passages=bytes(grid.exits[i] for i in kept) if grid.thin else None,
            thin=grid.thin,
            costs=[prices[i] for i in kept] if prices else None,
            start=moved(grid.start),
            goals=map(moved, grid.goals),
            diagonal=grid.diagonal,
        )
    except UsageError:  # the start or a goal has landed on a wall
        return
    # A start on the goal is a case of its own, and would hide what the fault is about.
    if smaller.is_two_way() and smaller.is_goal(smaller.start) == grid.is_goal(grid.start):
        yield smaller


def _simpler_graphs(graph: Graph[str]) -> Iterator[Graph[str]]:
    def with_edges(edges: list[Edge[str]]) -> Graph[str]:
        ends = [graph.start, *graph.goals]
        return Graph(edges, nodes=ends, directed=graph.directed, start=ends[0], goals=ends[1:])

    edges = list(graph.edges)
    for index in range(len(edges)):
        yield with_edges(edges[:index] + edges[index + 1 :])
    for index, edge in enumerate(edges):
        if edge.cost > 1:
            yield with_edges(
                [*edges[:index], evolve(edge, cost=edge.cost - 1), *edges[index + 1 :]]
            )
