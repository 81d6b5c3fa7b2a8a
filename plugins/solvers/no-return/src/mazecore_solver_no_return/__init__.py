from random import Random

from attrs import frozen

from mazecore import Maze, Promises, Result, S, Watcher, option
from mazecore.kit.solvers.walk import Walk


@frozen
class NoReturn:
    """Step to a random neighbour, but never onto a visited one. It can get stuck.

    It ends within V steps: at a goal, or in a dead end that may be of its own making.
    """

    seed: int | None = option(None, "Make random choices repeatable.")

    promises = Promises()
    uses_estimate = False

    def __call__(
        self, maze: Maze[S], *, watch: Watcher[S] | None = None, limit: int | None = None
    ) -> Result[S]:
        random = Random(self.seed)
        walk = Walk(maze, watch, limit)
        while walk.goes_on():
            moves = maze.moves(walk.here)
            fresh = [(via, state, cost) for via, state, cost in moves if state not in walk.reached]
            if not fresh:
                return walk.stuck("every neighbour has been visited")
            walk.step(random.choice(fresh))
        return walk.result()
