"""Working out every position's exits at once.

A plane is one big integer with a byte for each position, 1 for yes and 0 for no. Shifting it
lines each position up with its neighbour, so a few integer operations settle millions of
positions in milliseconds, without NumPy.
"""

from __future__ import annotations

from mazecore.directions import DIRECTIONS, STRAIGHT, Diagonal, Direction

_BY_OFFSET = {(way.rows, way.cols): way for way in DIRECTIONS.values()}


class _Planes:
    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.everywhere = int.from_bytes(b"\1" * (rows * cols), "little")

    def next_door(self, plane: int, way: Direction) -> int:
        """Yes where the neighbour in this direction is inside the grid and is a yes."""
        shift = 8 * (way.rows * self.cols + way.cols)
        moved = plane >> shift if shift > 0 else plane << -shift
        if not way.cols:
            return moved & self.everywhere
        row = b"\1" * (self.cols - 1)
        row = row + b"\0" if way.cols > 0 else b"\0" + row
        return moved & int.from_bytes(row * self.rows, "little")

    def with_exit(self, exits: int, way: Direction) -> int:
        return (exits >> (way.bit.bit_length() - 1)) & self.everywhere


def find_exits(
    rows: int, cols: int, floor: bytes, passages: bytes | bytearray | None, diagonal: Diagonal
) -> bytes:
    """A byte of exits for each position: from floor to floor, and only through `passages`."""
    planes = _Planes(rows, cols)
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
    return exits.to_bytes(rows * cols, "little")


def _slant(planes: _Planes, walkable: int, exits: int, way: Direction, rule: Diagonal) -> int:
    """Where a diagonal move is allowed: it is judged by the two L-shaped ways round it."""
    along, across = _BY_OFFSET[way.rows, 0], _BY_OFFSET[0, way.cols]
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
        == planes.next_door(planes.with_exit(plane, _BY_OFFSET[-way.rows, -way.cols]), way)
        for way in DIRECTIONS.values()
    )
