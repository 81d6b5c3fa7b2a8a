"""From a grid to characters."""

from math import ceil

from mazecore import Grid, Unsuitable, to_tiles

_TILES = bytes.maketrans(b"\0\1", b"#.")


def write(maze: object) -> bytes:
    """`#`, `S`, `G` and digits. Floor is a dot, since editors trim spaces."""
    if not isinstance(maze, Grid):
        raise Unsuitable(f"text holds grids, not a {type(maze).__name__}. Write it as json.")
    grid = to_tiles(maze)
    tiles = bytearray(grid.floor.translate(_TILES))
    for index, cost in enumerate(grid.costs or ()):
        if cost != 1:
            tiles[index] = ord("0") + min(ceil(cost), 9)
    for mark, positions in (("G", grid.goals), ("S", [grid.start] if grid.has_start else [])):
        for row, col in positions:
            tiles[row * grid.cols + col] = ord(mark)
    return b"".join(tiles[i : i + grid.cols] + b"\n" for i in range(0, len(tiles), grid.cols))
