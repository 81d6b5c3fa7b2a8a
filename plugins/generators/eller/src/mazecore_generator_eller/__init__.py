from itertools import pairwise
from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick
from mazecore.kit.union_find import UnionFind


@frozen
class Eller(Carver):
    """Finish one row at a time, knowing only which of that row's cells are already connected.

    Every region gets a way down to the next row, and the last row joins them all. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        regions = UnionFind(maze.row(0))
        for row in range(maze.rows):
            last = row == maze.rows - 1
            for left, right in pairwise(maze.row(row)):
                if (last or random.random() < 0.5) and regions.union(left, right):
                    maze.join(left, right)
            if last:
                break
            below = UnionFind(maze.row(row + 1))
            for region in regions.sets():
                sure = pick(region, random)
                for cell in region:
                    if cell == sure or random.random() < 1 / 3:
                        maze.join(cell, cell + maze.cols)
                        below.union(cell + maze.cols, sure + maze.cols)
            regions = below
