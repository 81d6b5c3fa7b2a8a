"""Finding, among many positions, the one closest to any of many goals."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from math import inf

from mazecore.mazes.directions import Position


def nearest(positions: Iterable[Position], goals: Iterable[Position]) -> Position | None:
    """The closest in a straight line; among equals, the first in reading order."""
    by_row: defaultdict[int, list[int]] = defaultdict(list)
    for row, col in positions:
        by_row[row].append(col)
    for cols in by_row.values():
        cols.sort()
    least, found = inf, None
    for goal_row, goal_col in goals:
        for row, cols in by_row.items():
            if (down := (row - goal_row) ** 2) <= least:
                at = bisect_left(cols, goal_col)  # in a row, only these two can be the closest
                for col in cols[max(at - 1, 0) : at + 1]:
                    far = down + (col - goal_col) ** 2
                    if found is None or (far, (row, col)) < (least, found):
                        least, found = far, (row, col)
    return found
