"""For formats: finding a start where none is marked, and telling whether a guess matters."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from math import isclose

from mazecore import Grid, Position, Priority, Source, fringe_search

# Larger mazes are not solved twice just to learn whether a note can be spared.
WORTH_SOLVING = 250_000


def border_gaps(grid: Grid) -> list[Position]:
    """The middle of each opening in a tile maze's border, in reading order."""
    bottom, right = grid.rows - 1, grid.cols - 1
    ring = [
        *((0, col) for col in range(right)),
        *((row, right) for row in range(bottom)),
        *((bottom, col) for col in range(right, 0, -1)),
        *((row, 0) for row in range(bottom, 0, -1)),
    ]
    # Beginning at a wall keeps an opening that turns the first corner in one piece.
    first = next((i for i, position in enumerate(ring) if not grid.is_floor(position)), None)
    if first is None or not (bottom and right):
        return []
    runs = groupby(ring[first:] + ring[:first], grid.is_floor)
    gaps = [sorted(run) for is_open, run in runs if is_open]
    return sorted(gap[(len(gap) - 1) // 2] for gap in gaps)


def is_enclosed(grid: Grid) -> bool:
    """Whether wall tiles run round the border, but for a few gaps."""
    floor, cols = grid.floor, grid.cols
    if min(grid.rows, cols) < 3:
        return False
    ring = (
        floor[:cols] + floor[-cols:] + floor[cols:-cols:cols] + floor[2 * cols - 1 : -cols : cols]
    )
    return ring.count(1) <= max(2, len(ring) / 5) and len(border_gaps(grid)) <= 4


def note_if_it_matters(
    source: Source, chosen: Grid, other: Callable[[], Grid], message: str
) -> None:
    """Give a note, unless the other way of reading the file has the very same least cost."""
    small = chosen.rows * chosen.cols <= WORTH_SOLVING
    if small and chosen.has_start and not (source.start_given or source.goals_given):
        ours, theirs = _least_cost(chosen), _least_cost(other())
        if ours == theirs or (ours is not None and theirs is not None and isclose(ours, theirs)):
            return
    source.note(message)


def _least_cost(grid: Grid) -> float | None:
    if not grid.has_start:
        return None
    return fringe_search(grid, Priority(lambda node: node.cost), revisit="cheaper").cost
