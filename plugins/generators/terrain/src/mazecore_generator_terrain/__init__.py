from collections.abc import Sequence
from random import Random

from attrs import frozen

from mazecore import Grid, option


@frozen
class Terrain:
    """Open tiles over rolling hills, which cost from 1 to 9 to enter. There are no walls.

    The route with the fewest steps is seldom the cheapest, so it tells bfs from dijkstra.
    The heights are value noise: random at points on a lattice, and blended between them.
    """

    hill_size: int = option(6, "About how many tiles lie between a hill and a valley.", least=1)

    def __call__(self, rows: int, cols: int, random: Random, /) -> Grid:
        size = self.hill_size
        lattice = [
            [random.random() for _ in range(cols // size + 2)] for _ in range(rows // size + 2)
        ]
        wide = [_stretch(line, size, cols) for line in lattice]
        columns = [_stretch(column, size, rows) for column in zip(*wide, strict=True)]
        heights = [height for line in zip(*columns, strict=True) for height in line]
        low, high = min(heights), max(heights)
        costs = bytearray(1 + round(8 * (height - low) / (high - low or 1)) for height in heights)
        costs[0] = costs[-1] = 1  # in text, S and G stand where these two digits would
        return Grid(rows, cols, costs=costs, start=(0, 0), goals=[(rows - 1, cols - 1)])


def _stretch(heights: Sequence[float], size: int, length: int) -> list[float]:
    """The heights set `size` tiles apart, with an S-shaped slope from each to the next."""
    line = []
    for tile in range(length):
        index, along = tile // size, tile % size / size
        blend = along * along * (3 - 2 * along)
        line.append(heights[index] + blend * (heights[index + 1] - heights[index]))
    return line
