"""Several floors of one shape, joined by stairs and drawn side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import ceil, sqrt
from random import Random

from attrs import frozen

from mazecore.mazes.mesh import Cell, Corner, Shape, centre_of
from mazecore.mazes.tiling import Tiling

CELLS_PER_STAIR = 40
GAP = 2  # between the drawings of two floors, in cells


@frozen
class Floors:
    """A shape whose cells are a floor, from 0, followed by a cell of `base`."""

    base: Shape
    offsets: tuple[tuple[float, float], ...]
    """How far the drawing of each floor is moved."""

    def cells(self, rows: int, cols: int) -> Iterable[Cell]:
        floors = range(len(self.offsets))
        return ((floor, *cell) for floor in floors for cell in self.base.cells(rows, cols))

    def neighbours(self, cell: Cell) -> dict[str, Cell | None]:
        floor, flat = cell[0], cell[1:]
        beside = self.base.neighbours(flat).items()
        found = {label: other and (floor, *other) for label, other in beside}
        return found | {"upstairs": (floor + 1, *flat), "downstairs": (floor - 1, *flat)}

    def outline(self, cell: Cell) -> list[Corner]:
        right, down = self.offsets[cell[0]]
        corners = self.base.outline(cell[1:])
        return [(x + right, y + down, *arc) for x, y, *arc in corners]  # type: ignore[misc]

    def centre(self, cell: Cell) -> tuple[float, float]:
        (x, y), (right, down) = centre_of(self.base, cell[1:]), self.offsets[cell[0]]
        return x + right, y + down

    @property
    def repeats(self) -> bool:
        return bool(vars(type(self.base)).get("repeats"))

    @property
    def axes(self) -> Callable[[Cell], tuple[float, ...]]:
        flat = self.base.axes  # type: ignore[attr-defined]  # if the base has none, nor has this
        return lambda cell: (cell[0], *flat(cell[1:]))

    def point(self, cell: Cell) -> tuple[float, float, float]:
        """Where a cell is when the floors are on top of each other."""
        return (*centre_of(self.base, cell[1:]), cell[0])


def stacked(tiling: Tiling, floors: int, random: Random) -> Tiling:
    """So many copies of a tiling, with a few places for stairs between each and the next."""
    size = len(tiling.cells)
    sides = [
        [*(None if n is None else n + floor * size for n in beside), None, None]
        for floor in range(floors)
        for beside in tiling.sides
    ]
    ends = {tiling.cells.index(end) for end in tiling.ends}
    places: Sequence[int] = ()
    for floor in range(floors - 1):
        # A cell has room for one mark, so stairs avoid the ends and the stairs from below.
        taken = {*ends, *places}
        free = sorted(range(size), key=lambda n: (n in taken, random.random()))
        places = free[: ceil(size / CELLS_PER_STAIR)]
        for lower in (n + floor * size for n in places):
            sides[lower][-2], sides[lower + size][-1] = lower + size, lower

    cells = ((floor, *cell) for floor in range(floors) for cell in tiling.cells)
    stack = Tiling(Floors(tiling.shape, _offsets(tiling, floors)), cells, sides)
    stack.ends = (0, *tiling.ends[0]), (floors - 1, *tiling.ends[1])
    return stack


def _offsets(tiling: Tiling, floors: int) -> tuple[tuple[float, float], ...]:
    """Up to three floors stand in a line, and more of them in a block."""
    corners = [corner[:2] for cell in tiling.border() for corner in tiling.shape.outline(cell)]
    width, height = (ceil(max(axis) - min(axis)) + GAP for axis in zip(*corners, strict=True))
    across = floors if floors <= 3 else ceil(sqrt(floors))
    return tuple((floor % across * width, floor // across * height) for floor in range(floors))
