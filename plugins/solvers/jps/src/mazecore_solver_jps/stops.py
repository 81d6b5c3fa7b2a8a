"""Where a straight jump must stop, worked out for the whole grid at once.

With these tables a jump of any length is one call of `bytes.find`, and no loop in Python.
"""

from functools import lru_cache
from typing import NamedTuple

from mazecore import Diagonal, Grid, Unsuitable


class Stops(NamedTuple):
    """For each heading, 1 at a wall and wherever a way opens to the side.

    Each table has a border of wall, so no jump runs off the grid. Those for up and down hold the
    grid column by column, so that these jumps also run along neighbouring bytes.
    """

    left: bytes
    right: bytes
    up: bytes
    down: bytes


@lru_cache(maxsize=1)  # a list of scenarios asks many questions of one map
def find_stops(floor: bytes, exits: bytes, cols: int, diagonal: Diagonal) -> Stops:
    """The tables for a grid with this floor, if its wall tiles alone decide its exits."""
    rows = len(floor) // cols
    if exits != Grid(rows, cols, floor, diagonal=diagonal).exits:
        raise Unsuitable(
            "jps needs walls that are whole tiles, and this maze has thin walls or one-way "
            "moves. Use astar."
        )
    by_row = [floor[row * cols : (row + 1) * cols] for row in range(rows)]
    by_col = [floor[col::cols] for col in range(cols)]
    return Stops(*_along(by_row, diagonal), *_along(by_col, diagonal))


def _along(lines: list[bytes], diagonal: Diagonal) -> tuple[bytes, bytes]:
    """The stops for going backwards along these lines, and those for going forwards."""
    width = len(lines[0]) + 2
    border = bytes(width + 1)
    tiles = border + b"\0\0".join(lines) + border
    # One big integer with a byte for each tile: shifting it lines each tile up with a neighbour.
    floor = int.from_bytes(tiles, "little")
    everywhere = int.from_bytes(b"\1" * len(tiles), "little")

    def floor_at(offset: int) -> int:
        return (floor >> 8 * offset if offset > 0 else floor << -8 * offset) & everywhere

    def stops(ahead: int) -> bytes:
        found = everywhere & ~floor
        for side in (-width, width):
            if diagonal == "clear":  # a wall at the side has just ended
                found |= floor_at(side) & ~floor_at(side - ahead)
            else:  # it is about to end, and its corner may be cut
                found |= floor_at(side + ahead) & ~floor_at(side)
        return found.to_bytes(len(tiles), "little")

    return stops(-1), stops(1)
