from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class Division(Carver):
    """Split the area with a wall that has one door, then split each half. Long, straight walls.

    This is recursive division. As every wall stands at first, only the doors are made. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        areas = [(range(maze.rows), range(maze.cols))]
        while areas:
            rows, cols = areas.pop()
            if len(rows) == len(cols) == 1:
                continue
            if len(rows) > len(cols) or (len(rows) == len(cols) and random.random() < 0.5):
                cut = pick(range(1, len(rows)), random)
                door = maze.row(rows[cut])[pick(cols, random)]
                maze.join(door, door - maze.cols)
                areas += [(rows[:cut], cols), (rows[cut:], cols)]
            else:
                cut = pick(range(1, len(cols)), random)
                door = maze.row(pick(rows, random))[cols[cut]]
                maze.join(door, door - 1)
                areas += [(rows, cols[:cut]), (rows, cols[cut:])]
