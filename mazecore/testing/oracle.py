"""The right answers, by Bellman-Ford: it shares no code with the loop or the fringes under test."""

from __future__ import annotations

from math import inf
from typing import Any

from mazecore import Maze, Node, Result


def best_route(maze: Maze[Any], *, by: str = "cost", start: Any = None) -> Result[Any]:
    """The route of least "cost", or of least "depth"."""
    start = maze.start if start is None else start
    best = {start: Node(start)}
    improved, goal, bound = dict(best), None, inf
    while improved:
        nodes, improved = improved.values(), {}
        for node in nodes:
            if getattr(node, by) >= bound:  # no move costs less than 0, so this leads to no better
                continue
            if maze.is_goal(node.state):
                goal, bound = node, getattr(node, by)
                continue
            for move in maze.moves(node.state):
                child = node.child(*move)
                if child.state not in best or getattr(child, by) < getattr(best[child.state], by):
                    best[child.state] = improved[child.state] = child
    if goal is None:
        return Result("unreachable", reached=len(best))
    return Result.solved(goal, 0, best)
