"""Working out every position's exits at once.

A plane is one big integer with a byte for each position, 1 for yes and 0 for no. Shifting it
lines each position up with its neighbour, so a few integer operations settle millions of
positions in milliseconds, without NumPy.
"""

from __future__ import annotations

from mazecore.mazes.directions import BY_OFFSET, DIRECTIONS, STRAIGHT, Diagonal, Direction

BAND = 1 << 15
"""How many positions are worked on at a time, so that the integers stay small beside the grid."""


class _Planes:
    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        inner = b"\1" * (cols - 1)
        self._inside = {
            across: int.from_bytes(row * rows, "little")
            for across, row in ((-1, b"\0" + inner), (0, b"\1" + inner), (1, inner + b"\0"))
        }
        self.everywhere = self._inside[0]

    def next_door(self, plane: int, way: Direction) -> int:
        """Yes where the neighbour in this direction is inside the grid and is a yes."""
        shift = 8 * (way.rows * self.cols + way.cols)
        return (plane >> shift if shift > 0 else plane << -shift) & self._inside[way.cols]

    def with_exit(self, exits: int, way: Direction) -> int:
        return (exits >> (way.bit.bit_length() - 1)) & self.everywhere


def find_exits(
    rows: int, cols: int, floor: bytes, passages: bytes | bytearray | None, diagonal: Diagonal
) -> bytes:
    """A byte of exits for each position: from floor to floor, and only through `passages`."""
    height = max(BAND // cols, 8)
    planes = _Planes(min(height + 2, rows), cols)
    bands = []
    for top in range(0, rows, height):
        # A position's exits depend on the rows above and below it, so each band takes those in.
        first = max(top - 1, 0)
        part = slice(first * cols, (top + height + 1) * cols)
        band = _band(planes, floor[part], None if passages is None else passages[part], diagonal)
        bands.append(band[(top - first) * cols :][: height * cols])
    return b"".join(bands)


def _band(
    planes: _Planes, floor: bytes, passages: bytes | bytearray | None, diagonal: Diagonal
) -> bytes:
    walkable = int.from_bytes(floor, "little")
    exits = 0
    for name in STRAIGHT:
        way = DIRECTIONS[name]
        exits |= (walkable & planes.next_door(walkable, way)) * way.bit
    if passages is not None:
        exits &= int.from_bytes(passages, "little")
    if diagonal != "never":
        for name in DIRECTIONS.keys() - STRAIGHT:
            way = DIRECTIONS[name]
            exits |= _slant(planes, walkable, exits, way, diagonal) * way.bit
    return exits.to_bytes(len(floor), "little")


def _slant(planes: _Planes, walkable: int, exits: int, way: Direction, rule: Diagonal) -> int:
    """Where a diagonal move is allowed: it is judged by the two L-shaped ways round it."""
    along, across = BY_OFFSET[way.rows, 0], BY_OFFSET[0, way.cols]
    go_along, go_across = planes.with_exit(exits, along), planes.with_exit(exits, across)
    one = go_along & planes.next_door(go_across, along)
    other = go_across & planes.next_door(go_along, across)
    if rule == "clear":
        return one & other
    if rule == "cut":
        return one | other
    beside = planes.next_door(walkable, along) | planes.next_door(walkable, across)
    return one | other | (walkable & planes.next_door(walkable, way) & ~beside)


def all_two_way(rows: int, cols: int, exits: bytes) -> bool:
    """Whether every move can be made backwards too."""
    planes = _Planes(rows, cols)
    plane = int.from_bytes(exits, "little")
    return all(
        planes.with_exit(plane, way)
        == planes.next_door(planes.with_exit(plane, BY_OFFSET[-way.rows, -way.cols]), way)
        for way in DIRECTIONS.values()
    )
