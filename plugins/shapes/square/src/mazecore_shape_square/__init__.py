from collections.abc import Iterable
from itertools import product

from attrs import frozen

from mazecore import Cell


@frozen
class Square:
    """Squares in rows and columns. Each has four neighbours."""

    is_grid = True  # so a whole rectangle of them is made as a `Grid`
    repeats = True

    def cells(self, rows: int, cols: int) -> Iterable[Cell]:
        return product(range(rows), range(cols))

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        row, col = cell
        return {
            "up": (row - 1, col),
            "right": (row, col + 1),
            "down": (row + 1, col),
            "left": (row, col - 1),
        }

    def outline(self, cell: Cell) -> list[tuple[float, float]]:
        row, col = cell
        left, top, right, bottom = col - 0.5, row - 0.5, col + 0.5, row + 0.5
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def axes(self, cell: Cell) -> Cell:
        return cell
