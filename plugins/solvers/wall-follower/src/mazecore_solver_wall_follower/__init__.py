from typing import Literal

from attrs import frozen

from mazecore import Grid, Move, Position, Promises, Result, Watcher, option
from mazecore.kit.solvers.walk import Walk

CLOCKWISE = ("up", "right", "down", "left")


@frozen
class WallFollower:
    """Keep one hand on the wall. It solves any maze without loops, but may circle in others.

    When it is about to repeat a move, it has been all the way round its wall, and gives up: the
    goal may be by another wall. So it ends within 4V steps. It makes no diagonal move.
    """

    hand: Literal["left", "right"] = option("left", "The hand to keep on the wall.")

    promises = Promises(needs=("grid",))

    def __call__(
        self, maze: Grid, *, watch: Watcher[Position] | None = None, limit: int | None = None
    ) -> Result[Position]:
        walk = Walk(maze, watch, limit)
        side = 1 if self.hand == "right" else -1
        straight = [name for name in maze.order if name in CLOCKWISE]
        heading: str | None = None  # until the hand has found a wall
        made: set[Move[Position]] = set()
        while walk.goes_on():
            ways = {via: (via, to, cost) for via, to, cost in maze.moves(walk.here)}
            if heading is None:
                by_a_wall = (name for name in straight if _turned(name, side) not in ways)
                heading = next(by_a_wall, None)
            if heading is None:
                walk.step(ways[straight[0]])
                continue
            # Towards the hand, straight on, away from the hand, and last of all back.
            choices = [_turned(heading, quarters) for quarters in (side, 0, -side, 2)]
            heading = next((name for name in choices if name in ways), None)
            if heading is None:
                return walk.stuck("there is no straight move to make")
            if ways[heading] in made:
                return walk.stuck("it is circling, for its wall leads to no goal")
            made.add(ways[heading])
            walk.step(ways[heading])
        return walk.result()


def _turned(heading: str, quarters: int) -> str:
    """The heading after this many quarter turns clockwise."""
    return CLOCKWISE[(CLOCKWISE.index(heading) + quarters) % 4]
