from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import shuffled
from mazecore.kit.union_find import UnionFind


@frozen
class Kruskal(Carver):
    """Take the walls in random order, and open each that parts two regions. Short dead ends.

    This is the minimum spanning tree for random weights, on the union-find. O(cells log cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        regions = UnionFind(maze.cells)
        walls = ((a, b) for a in maze.cells for b in maze.neighbours(a) if a < b)
        for a, b in shuffled(walls, random):
            if regions.union(a, b):
                maze.join(a, b)
