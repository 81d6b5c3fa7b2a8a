from collections.abc import Sequence
from random import Random

from attrs import frozen

from mazecore import Grid, Position, Priority, fringe_search, option

ROUNDS = 4
DIGGING = 20  # what a tile of rock costs the tunnel, where floor costs 1
HASTE = 2  # the tunnel need not be the very cheapest, and is found far sooner


@frozen
class Caves:
    """Tile caves with rounded walls and open halls, grown by a cellular automaton.

    Rock is scattered at random. Then, four times over, each tile becomes what most of the 3 by 3
    around it are. A tunnel joins the start to the goal; other caves may stay sealed.
    """

    rock: float = option(0.48, "The share of tiles that are rock at first.", least=0, most=1)

    def __call__(self, rows: int, cols: int, random: Random, /) -> Grid:
        tiles = [[random.random() >= self.rock for _ in range(cols)] for _ in range(rows)]
        for _ in range(ROUNDS):
            across = [_threes(line) for line in tiles]
            around = [_threes(column) for column in zip(*across, strict=True)]
            tiles = [[count >= 5 for count in line] for line in zip(*around, strict=True)]
        floor = bytearray(tile for line in tiles for tile in line)

        start, goals = (0, 0), [(rows - 1, cols - 1)]
        effort = bytes(1 if tile else DIGGING for tile in floor)
        ground = Grid(rows, cols, costs=effort, start=start, goals=goals)
        fringe: Priority[Position] = Priority(lambda node: node.cost + HASTE * node.estimate)
        for row, col in fringe_search(ground, fringe, estimate=ground.estimate).path:
            floor[row * cols + col] = 1
        return Grid(rows, cols, floor, start=start, goals=goals)


def _threes(line: Sequence[int]) -> list[int]:
    """Each value plus the two beside it. Past either end, the line goes on as it ended."""
    padded = [line[0], *line, line[-1]]
    return [sum(three) for three in zip(padded, padded[1:], padded[2:], strict=False)]
