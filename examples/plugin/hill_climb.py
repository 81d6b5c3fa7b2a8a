from mazecore import Promises
from mazecore.kit.solvers.walk import Walk


class HillClimb:
    """Step to the new neighbour that looks nearest the goal, and never turn back."""

    api_version = 1
    promises = Promises(needs=("estimate",))

    def __call__(self, maze, *, watch=None, limit=None):
        walk = Walk(maze, watch, limit)
        while walk.goes_on():
            move_to = {state: (label, state, cost) for label, state, cost in maze.moves(walk.here)}
            fresh = [state for state in move_to if state not in walk.reached]
            if not fresh:
                return walk.stuck("every neighbour has been visited")
            walk.step(move_to[min(fresh, key=maze.estimate)])
        return walk.result()
