from typing import Literal

from attrs import frozen

from mazecore import Cell, Grid, Mesh, Move, Promises, Result, Watcher, option
from mazecore.kit.solvers.walk import Walk

CLOCKWISE = ["up", "right", "down", "left"]


@frozen
class WallFollower:
    """Keep one hand on the wall. It solves any maze without loops, but may circle in others.

    When it is about to repeat a move, it has been all the way round its wall, and gives up: the
    goal may be by another wall. So it crosses each side at most once each way after it has found
    a wall. It makes no diagonal move, and takes stairs as if they were two more sides.
    """

    hand: Literal["left", "right"] = option("left", "The hand to keep on the wall.")

    promises = Promises(needs=("walls",))

    def __call__(
        self, maze: Grid | Mesh, *, watch: Watcher[Cell] | None = None, limit: int | None = None
    ) -> Result[Cell]:
        walk: Walk[Cell] = Walk(maze, watch, limit)  # type: ignore[arg-type]
        turn = 1 if self.hand == "left" else -1
        touching: int | None = None  # the side of the cell that the hand is on
        made: set[tuple[Cell, Move[Cell]]] = set()
        while walk.goes_on():
            here = walk.here
            sides = _sides(maze, here)
            ways = {move[0]: move for move in maze.moves(here)}  # type: ignore[arg-type]
            if touching is None:
                first = sides
                if not isinstance(maze, Mesh):
                    first = [name for name in maze.order if name in sides]
                beside = ((sides.index(name) - turn) % len(sides) for name in first)
                touching = next((side for side in beside if sides[side] not in ways), None)
                if touching is None and ways[first[0]][1] not in walk.reached:
                    walk.step(ways[first[0]])  # in the open, go straight on to a wall
                    continue
            # The hand slides round the cell to the next opening. The way back comes last.
            around = (((touching or 0) + turn * n) % len(sides) for n in range(1, len(sides) + 1))
            move = next((ways[sides[side]] for side in around if sides[side] in ways), None)
            if move is None:
                return walk.stuck("there is no straight move to make")
            if (here, move) in made:
                return walk.stuck("it is circling, for its wall leads to no goal")
            made.add((here, move))
            walk.step(move)
            touching = _way_in(maze, here, move)
        return walk.result()


def _sides(maze: Grid | Mesh, cell: Cell) -> list[str]:
    """The labels of a cell's sides, clockwise."""
    return list(maze.shape.neighbours(cell)) if isinstance(maze, Mesh) else CLOCKWISE


def _way_in(maze: Grid | Mesh, before: Cell, move: Move[Cell]) -> int:
    """The side by which a move enters its cell."""
    label, cell, _ = move
    if isinstance(maze, Mesh):
        return list(maze.shape.neighbours(cell).values()).index(before)
    return (CLOCKWISE.index(str(label)) + 2) % 4
