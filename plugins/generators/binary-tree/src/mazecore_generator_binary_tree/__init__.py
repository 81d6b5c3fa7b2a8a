from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class BinaryTree(Carver):
    """Open each cell upwards or to the left. The simplest generator, with a strong diagonal grain.

    The top row and the left column are corridors. On other shapes, each cell opens to any
    neighbour that comes before it. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        done = {maze.cells[0]}
        for cell in maze.cells[1:]:
            earlier = [neighbour for neighbour in maze.neighbours(cell) if neighbour in done]
            maze.join(cell, pick(earlier, random))
            done.add(cell)
