"""Checking a shape."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from math import dist, isclose, sin
from typing import Any

from mazecore import Cell, Mesh
from mazecore.mazes.tiling import Tiling
from mazecore.testing.report import Report
from mazecore.testing.subject import Subject

CELLS = "its cells are distinct pairs of whole numbers, all in one piece"
MUTUAL = "each cell is a neighbour of its neighbours"
CLOCKWISE = "each outline runs clockwise, with a neighbour for each side"
SHARED = "neighbours share the side between them"
ADMISSIBLE = "its estimate is admissible"

_SIZES = [(1, 2), (2, 2), (3, 8), (8, 3), (7, 7)]
_MOST_CELLS = 20_000
_TOLERANCE = 1e-6


def check(subject: Subject) -> Report:
    checks = {CELLS: _cells, MUTUAL: _mutual, CLOCKWISE: _clockwise, SHARED: _shared}
    checks[ADMISSIBLE] = _admissible
    report = Report(subject, list(checks))
    for rows, cols in _SIZES:
        for name, faults in checks.items():
            with report.trying(name, f"{rows} by {cols}", covers=[name]):
                shape = subject.make()
                cells = list(islice(shape.cells(rows, cols), _MOST_CELLS + 1))
                if fault := next(faults(shape, cells), None):
                    report.fail(name, f"On {rows} by {cols}, {fault}")
            if report.faults:  # each check relies on those before it
                return report
    return report


def _cells(shape: Any, cells: list[Any]) -> Iterator[str]:
    if not 0 < len(cells) <= _MOST_CELLS:
        yield f"it has {f'more than {_MOST_CELLS:,}' if cells else 'no'} cells."
    for cell in cells:
        if not isinstance(cell, tuple) or [type(number) for number in cell] != [int, int]:
            yield f"it has the cell {cell!r:.60}. Make each a tuple, such as (2, 3)."
    if len(set(cells)) < len(cells):
        yield f"it has the cell {max(cells, key=cells.count)} more than once."
    first, *others = Tiling(shape, cells).pieces
    if others:
        yield f"no neighbours lead from {cells[first[0]]} to {cells[others[0][0]]}."


def _mutual(shape: Any, cells: list[Cell]) -> Iterator[str]:
    for cell, _, other in _pairs(shape, cells):
        if other == cell:
            yield f"{cell} is its own neighbour."
        if cell not in shape.neighbours(other).values():
            yield f"{other} is a neighbour of {cell}, but {cell} is not a neighbour of {other}."


def _clockwise(shape: Any, cells: list[Cell]) -> Iterator[str]:
    for cell in cells:
        corners, beside = shape.outline(cell), shape.neighbours(cell)
        if not 2 <= len(corners) <= len(beside):
            yield (
                f"{cell} has {len(corners)} corners and {len(beside)} neighbours. "
                "List a neighbour for each side, even if the maze has no such cell."
            )
        area = 0.0
        for begin, end, turn in _sides(shape, cell):
            area += (begin[0] * end[1] - end[0] * begin[1]) / 2
            if turn:  # the part between the arc and its chord
                area += (dist(begin, end) / sin(turn / 2)) ** 2 * (turn - sin(turn)) / 8
        if not area > 0:
            yield f"the outline of {cell} does not run clockwise. Remember that y goes down."


def _shared(shape: Any, cells: list[Cell]) -> Iterator[str]:
    for cell, side, other in _pairs(shape, cells):
        for begin, end, turn in _sides(shape, cell)[side : side + 1]:  # stairs have no side
            theirs = zip(_sides(shape, other), shape.neighbours(other).values(), strict=False)
            if not any(
                dist((*begin, *end, turn), (*b, *a, -back)) < _TOLERANCE
                for (a, b, back), beyond in theirs
                if beyond == cell
            ):
                label = list(shape.neighbours(cell))[side]
                yield (
                    f"side {side} of {cell} is not the side that it shares with {other}, its "
                    f'"{label}" neighbour. List the neighbours in the order of the sides.'
                )


def _admissible(shape: Any, cells: list[Cell]) -> Iterator[str]:
    """If no step lowers the estimate by more than 1, it never exceeds the steps that are left."""
    field = Mesh(shape, dict.fromkeys(cells, -1))  # every bit is set, so there are no walls
    for goal in cells[:: len(cells) // 8 + 1]:
        estimate = field.replace(goals=[goal]).estimate
        for cell, _, other in _pairs(shape, cells):
            fall = estimate(cell) - estimate(other)
            if fall > 1 and not isclose(fall, 1):
                yield (
                    f"the one step from {cell} to {other} lowers the estimate to {goal} by "
                    f"{fall:g}. One step may change the axes by at most 1 in all."
                )


def _pairs(shape: Any, cells: list[Cell]) -> Iterator[tuple[Cell, int, Cell]]:
    """Each cell and side, with the cell beyond it."""
    known = set(cells)
    for cell in cells:
        for side, other in enumerate(shape.neighbours(cell).values()):
            if other in known:
                yield cell, side, other


def _sides(shape: Any, cell: Cell) -> list[tuple[Any, Any, float]]:
    """The two ends of each side, and the angle through which it turns."""
    corners = list(shape.outline(cell))
    return [(a[:2], b[:2], sum(a[2:])) for a, b in pairwise([*corners, corners[0]])]
