from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class Sidewinder(Carver):
    """Carve runs to the right, each with one way up. The top row is one corridor.

    The route from any cell to the top never goes down. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        for row in range(maze.rows):
            cells, run = maze.row(row), []
            for cell in cells:
                run.append(cell)
                if cell != cells[-1] and (row == 0 or random.random() < 0.5):
                    maze.join(cell, cell + 1)
                elif row > 0:
                    door = pick(run, random)
                    maze.join(door, door - maze.cols)
                    run = []
