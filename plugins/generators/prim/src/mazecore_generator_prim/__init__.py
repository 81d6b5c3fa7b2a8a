from random import Random

from attrs import frozen

from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class Prim(Carver):
    """Grow from one cell, through any wall on the maze's edge. Many short dead ends, radiating.

    Each such wall is equally likely at every turn. Fixed random weights, as in Prim's minimum
    spanning tree, would only give the mazes of kruskal. O(cells).
    """

    def carve(self, maze: Carving, random: Random) -> None:
        first = pick(maze.cells, random)
        walls = [(first, neighbour) for neighbour in maze.neighbours(first)]
        while walls:
            chosen = pick(range(len(walls)), random)
            walls[chosen], walls[-1] = walls[-1], walls[chosen]  # the last is quickest to take
            inside, outside = walls.pop()
            if not maze.openings(outside):
                maze.join(inside, outside)
                walls += [(outside, neighbour) for neighbour in maze.fresh_neighbours(outside)]
