from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class Backtracker(Carver):
    """Carve depth first, and back up when stuck. Long, winding corridors with few dead ends.

    This is the recursive backtracker, with a list in place of recursion. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        path = [pick(maze.cells, random)]
        while path:
            if fresh := maze.fresh_neighbours(path[-1]):
                neighbour = pick(fresh, random)
                maze.join(path[-1], neighbour)
                path.append(neighbour)
            else:
                path.pop()
