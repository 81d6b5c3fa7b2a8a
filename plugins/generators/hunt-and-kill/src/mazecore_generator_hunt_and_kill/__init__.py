from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class HuntAndKill(Carver):
    """Walk until stuck, then hunt row by row for a cell to go on from. Long corridors.

    The first walk starts at the top left. So the first fresh cell in reading order always touches
    the maze, and no hunt has to look back. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        for cell in maze.cells:
            if maze.openings(cell):
                continue
            if carved := [other for other in maze.neighbours(cell) if maze.openings(other)]:
                maze.join(cell, pick(carved, random))
            while fresh := maze.fresh_neighbours(cell):
                neighbour = pick(fresh, random)
                maze.join(cell, neighbour)
                cell = neighbour
