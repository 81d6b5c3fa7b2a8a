from random import Random

from attrs import frozen

from mazecore import Maze, Promises, Result, S, Watcher, option
from mazecore.kit.solvers.walk import Walk

DEFAULT_LIMIT = 1_000_000


@frozen
class RandomWalk:
    """Step to a random neighbour until a goal is reached.

    It can never know that there is no route, so it gives up after a million steps unless --limit
    says otherwise. The path is the walk with its loops erased.
    """

    seed: int | None = option(None, "Make random choices repeatable.")
    path: bool = option(True, "Keep the path. Without it, the walk needs constant memory.")

    promises = Promises()
    uses_estimate = False

    def __call__(
        self, maze: Maze[S], *, watch: Watcher[S] | None = None, limit: int | None = None
    ) -> Result[S]:
        random = Random(self.seed)
        walk = Walk(maze, watch, DEFAULT_LIMIT if limit is None else limit, remember=self.path)
        while walk.goes_on():
            moves = list(maze.moves(walk.here))
            if not moves:
                return walk.stuck("there is no way out")
            walk.step(random.choice(moves))
        return walk.result()
