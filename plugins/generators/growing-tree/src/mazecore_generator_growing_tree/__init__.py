from random import Random

from attrs import frozen

from mazecore import option
from mazecore.kit.generators.carving import Carver, Carving
from mazecore.kit.generators.randomness import pick


@frozen
class GrowingTree(Carver):
    """Grow from the newest cell or from any cell: a blend of backtracker and prim.

    With --newest 1 it winds like backtracker, and with --newest 0 it radiates like prim.
    """

    newest: float = option(0.5, "The chance of growing from the newest cell.", least=0, most=1)

    def carve(self, maze: Carving, random: Random) -> None:
        active = [pick(maze.cells, random)]
        while active:
            chosen = -1 if random.random() < self.newest else pick(range(len(active)), random)
            if fresh := maze.fresh_neighbours(active[chosen]):
                neighbour = pick(fresh, random)
                maze.join(active[chosen], neighbour)
                active.append(neighbour)
            else:
                del active[chosen]
