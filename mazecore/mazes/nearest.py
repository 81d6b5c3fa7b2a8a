"""Finding, among many positions, the one closest to any of many goals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf

from mazecore.mazes.directions import Position

_Box = tuple[int, int, int, int]
"""Top, bottom, left, right."""

_SMALL = 2  # rows or columns from one side of a box to the other


class _Tree:
    """Positions in a box, which is halved along its longer side when its parts are needed."""

    def __init__(self, positions: list[Position]) -> None:
        rows, cols = zip(*positions, strict=True)
        self.positions, self.box = positions, (min(rows), max(rows), min(cols), max(cols))
        top, bottom, left, right = self.box
        self.axis, self.width = (
            (0, bottom - top) if bottom - top > right - left else (1, right - left)
        )
        self._halves: list[_Tree] = []

    def halves(self) -> list[_Tree]:
        if not self._halves:
            axis, middle = self.axis, self.box[2 * self.axis] + self.width // 2
            self._halves = [
                _Tree([each for each in self.positions if each[axis] <= middle]),
                _Tree([each for each in self.positions if each[axis] > middle]),
            ]
        return self._halves


def nearest(positions: Iterable[Position], goals: Iterable[Position]) -> Position | None:
    """The closest in a straight line; among equals, the first in reading order.

    It compares boxes of positions with boxes of goals, and opens only those near enough to matter.
    """
    some, ends = list(positions), list(goals)
    if not (some and ends):
        return None
    best: tuple[float, Position] = (inf, some[0])
    waiting = [(_Tree(some), _Tree(ends))]
    while waiting:
        ours, theirs = waiting.pop()
        top, _, left, _ = ours.box
        if (_gap(ours.box, theirs.box), (top, left)) >= best:
            continue
        if max(ours.width, theirs.width) <= _SMALL:
            best = min(best, _closest(ours.positions, theirs.positions))
            continue
        if ours.width >= theirs.width:
            pairs = [(half, theirs) for half in ours.halves()]
        else:
            pairs = [(ours, half) for half in theirs.halves()]
        if _gap(pairs[0][0].box, pairs[0][1].box) <= _gap(pairs[1][0].box, pairs[1][1].box):
            pairs.reverse()  # so that the nearer is taken first
        waiting += pairs
    return best[1]


def _gap(a: _Box, b: _Box) -> int:
    """The square of the distance between two boxes."""
    return max(a[0] - b[1], b[0] - a[1], 0) ** 2 + max(a[2] - b[3], b[2] - a[3], 0) ** 2


def _closest(positions: Sequence[Position], goals: Sequence[Position]) -> tuple[int, Position]:
    return min(
        ((row - goal_row) ** 2 + (col - goal_col) ** 2, (row, col))
        for row, col in positions
        for goal_row, goal_col in goals
    )
