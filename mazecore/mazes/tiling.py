"""The cells of a maze that is not yet made, and which of them touch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, product
from operator import eq, lt

from mazecore.mazes.mesh import Cell, Mesh, Shape
from mazecore.mazes.mesh_arrays import shape_has


class Tiling:
    """Cells of one shape, numbered from 0.

    cells       The cell that has each number.
    sides       For each cell, the number of the cell beyond each side, or None.
    neighbours  The same without the Nones.
    """

    def __init__(
        self,
        shape: Shape,
        cells: Iterable[Cell],
        sides: Sequence[Sequence[int | None]] | None = None,
    ) -> None:
        self.shape, self.cells = shape, list(cells)
        if sides is None:
            sides = _sides_by_rows(shape, self.cells) or _sides_by_cells(shape, self.cells)
        self.sides = sides
        self.neighbours: list[Sequence[int]] = [
            [n for n in each if n is not None] if None in each else each  # type: ignore[misc]
            for each in sides
        ]

    @cached_property
    def pieces(self) -> list[Sequence[int]]:
        """The groups of cells that touch.

        Each is in order of number, as nearly as it can be if every cell but its first is to have
        a neighbour before it.
        """
        neighbours = self.neighbours
        if all(neighbours) and all(map(lt, map(min, neighbours[1:]), count(1))):
            return [range(len(neighbours))]
        pieces: list[Sequence[int]] = []
        seen = bytearray(len(neighbours))
        while (first := seen.find(0)) >= 0:
            piece, waiting, seen[first] = [], [first], 1
            while waiting:
                piece.append(heappop(waiting))
                for other in neighbours[piece[-1]]:
                    if not seen[other]:
                        seen[other] = 1
                        heappush(waiting, other)
            pieces.append(piece)
        return pieces

    @property
    def order(self) -> Sequence[int]:
        """The cells of a tiling that is in one piece, each with a neighbour before it."""
        [piece] = self.pieces
        return piece

    def border(self) -> list[Cell]:
        """The cells that have a side with no cell beyond it."""
        cells = zip(self.cells, self.sides, strict=True)
        return [cell for cell, sides in cells if None in sides]

    def extremes(self, *, across: bool = False) -> tuple[Cell, Cell]:
        """The cells at the top and the bottom, or at the left and the right."""

        def corners(cell: Cell) -> Iterator[tuple[float, float]]:
            for x, y, *_ in self.shape.outline(cell):
                yield (round(x, 6), y) if across else (round(y, 6), x)

        border = self.border() or self.cells
        first = min(border, key=lambda cell: min(corners(cell)))
        others = [cell for cell in reversed(border) if cell != first] or [first]
        return first, max(others, key=lambda cell: max(corners(cell)))

    @cached_property
    def ends(self) -> tuple[Cell, Cell]:
        """The start and the goal."""
        return self.extremes()

    def mesh(self, passages: Iterable[int]) -> Mesh:
        """The maze with these passages for each cell."""
        start, goal = self.ends
        cells = dict(zip(self.cells, passages, strict=True))
        return Mesh(self.shape, cells, start=start, goals=[goal])


def _sides_by_cells(shape: Shape, cells: list[Cell]) -> list[Sequence[int | None]]:
    numbers: dict[Cell | None, int] = {cell: n for n, cell in enumerate(cells)}
    number, beside = numbers.get, shape.neighbours
    return [tuple(map(number, beside(cell).values())) for cell in cells]


def _sides_by_rows(shape: Shape, cells: list[Cell]) -> list[Sequence[int | None]] | None:
    """The same, but much faster, for a whole rectangle of a shape that repeats. Otherwise None.

    The neighbours of every second cell of a row are every second cell of some row.
    """
    if not (shape_has(shape, "repeats") and cells and len(cells[-1]) == 2):
        return None
    rows, cols = (last + 1 for last in cells[-1])
    if rows * cols != len(cells) or not all(map(eq, cells, product(range(rows), range(cols)))):
        return None

    def every_second(first: Cell | None, length: int) -> list[int | None]:
        if first is None or not 0 <= first[0] < rows:
            return [None] * length
        row, col = first
        before = [None] * len(range(col, 0, 2))
        inside = range(row * cols + col + 2 * len(before), (row + 1) * cols, 2)
        return [*before, *inside, *[None] * length][:length]

    sides: list[Sequence[int | None]] = [()] * len(cells)
    for row, col in product(range(rows), range(min(cols, 2))):
        length = len(range(col, cols, 2))
        beyond = [every_second(to, length) for to in shape.neighbours((row, col)).values()]
        if beyond:
            sides[row * cols + col : (row + 1) * cols : 2] = zip(*beyond, strict=True)
    return sides
