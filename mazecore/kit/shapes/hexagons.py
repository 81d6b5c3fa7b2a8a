"""Hexagons in offset coordinates."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import sqrt
from typing import Literal, TypeAlias

from attrs import frozen

from mazecore import Cell, option
from mazecore.errors import check_choice

__all__ = ["Hexagons", "Layout"]

Layout: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]

# At this size, the centres of two neighbours are 1 apart.
_RADIUS = 1 / sqrt(3)
_SPACING = 1.5 * _RADIUS
_POINTED = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
_FLAT = [(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)]


@frozen
class Hexagons:
    """Hexagons in rows and columns.

    In odd-r and even-r a corner is at the top, and the odd or even rows are half a cell to the
    right. In odd-q and even-q a side is at the top, and those columns are half a cell lower.
    """

    layout: Layout = option("odd-r", "Which rows (r) or columns (q) are shifted by half a cell.")

    def __attrs_post_init__(self) -> None:
        check_choice("--layout", self.layout, Layout)

    def cells(self, rows: int, cols: int) -> Iterable[Cell]:
        return product(range(rows), range(cols))

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        row, col = cell
        if self.layout[-1] == "r":
            right = col + self._shift(row)
            return {
                "up-right": (row - 1, right),
                "right": (row, col + 1),
                "down-right": (row + 1, right),
                "down-left": (row + 1, right - 1),
                "left": (row, col - 1),
                "up-left": (row - 1, right - 1),
            }
        lower = row + self._shift(col)
        return {
            "up": (row - 1, col),
            "up-right": (lower - 1, col + 1),
            "down-right": (lower, col + 1),
            "down": (row + 1, col),
            "down-left": (lower, col - 1),
            "up-left": (lower - 1, col - 1),
        }

    def centre(self, cell: Cell) -> tuple[float, float]:
        row, col = cell
        if self.layout[-1] == "r":
            return col + self._shift(row) / 2, row * _SPACING
        return col * _SPACING, row + self._shift(col) / 2

    def outline(self, cell: Cell) -> list[tuple[float, float]]:
        x, y = self.centre(cell)
        if self.layout[-1] == "r":
            return [(x + across / 2, y + down * _RADIUS / 2) for across, down in _POINTED]
        return [(x + across * _RADIUS / 2, y + down / 2) for across, down in _FLAT]

    def distance(self, a: Cell, b: Cell) -> int:
        """The number of steps between two cells, if there were no walls."""
        (line_a, along_a), (line_b, along_b) = (
            (a, b) if self.layout[-1] == "r" else (a[::-1], b[::-1])
        )
        lines = abs(line_a - line_b)
        halves = abs(2 * (along_a - along_b) + self._shift(line_a) - self._shift(line_b))
        # Each step to the next line also goes half a cell along it.
        return lines + max(0, halves - lines) // 2

    def _shift(self, line: int) -> int:
        """1 if this row or column is shifted, and otherwise 0."""
        return line % 2 if self.layout[0] == "o" else 1 - line % 2
