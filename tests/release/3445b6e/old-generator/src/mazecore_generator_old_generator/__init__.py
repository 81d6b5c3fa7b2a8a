from random import Random

from attrs import frozen
from mazecore import option
from mazecore.kit.carving import Carver, Carving


@frozen
class OldGenerator(Carver):
    """Open each cell upwards or to the left, with a lean to one of them.

    `maze plugins` shows this docstring. Replace it along with the carving.
    """

    # Each field is an option: this one is --lean. `Carver` adds --braid.
    lean: float = option(0.7, "The chance of opening to the left.", least=0, most=1)

    api_version = 1

    def carve(self, maze: Carving, random: Random) -> None:
        # Cells are numbered in reading order, and begin with all four walls.
        # Take all randomness from `random`, so that a seed repeats the maze.
        for cell in maze.cells[1:]:
            row, col = divmod(cell, maze.cols)
            if row == 0 or (col > 0 and random.random() < self.lean):
                maze.join(cell, cell - 1)
            else:
                maze.join(cell, cell - maze.cols)
