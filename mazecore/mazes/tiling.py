"""The cells of a maze that is not yet made, and which of them touch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from operator import lt

from mazecore.mazes.mesh import Cell, Mesh, Shape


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
            numbers: dict[Cell | None, int] = {cell: n for n, cell in enumerate(self.cells)}
            number, beside = numbers.get, shape.neighbours
            sides = [tuple(map(number, beside(cell).values())) for cell in self.cells]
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
