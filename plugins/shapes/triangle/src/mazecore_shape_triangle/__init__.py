from collections.abc import Iterable
from itertools import product
from math import sqrt

from attrs import frozen

from mazecore import Cell

# At this size, the centres of two neighbours are 1 apart.
HALF_SIDE = sqrt(3) / 2
HEIGHT = 1.5


@frozen
class Triangle:
    """Triangles that point up and down in turn. Each has three neighbours."""

    repeats = True

    def cells(self, rows: int, cols: int) -> Iterable[Cell]:
        return product(range(rows), range(cols))

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        row, col = cell
        if (row + col) % 2 == 0:  # it points up
            return {"right": (row, col + 1), "down": (row + 1, col), "left": (row, col - 1)}
        return {"up": (row - 1, col), "right": (row, col + 1), "left": (row, col - 1)}

    def outline(self, cell: Cell) -> list[tuple[float, float]]:
        row, col = cell
        left, middle, right = (HALF_SIDE * (col + step) for step in (-1, 0, 1))
        top, bottom = HEIGHT * row, HEIGHT * (row + 1)
        if (row + col) % 2 == 0:
            return [(middle, top), (right, bottom), (left, bottom)]
        return [(left, top), (right, top), (middle, bottom)]

    def axes(self, cell: Cell) -> tuple[int, int, int]:
        """The lines run in three directions, and each step crosses one. This counts them."""
        row, col = cell
        return row, (col + row) // 2, (col - row + 1) // 2
