"""What the engines share: which searches they can stand in for. It is not for other plugins.

This module is imported on every run, so the rest of the package is left until it is needed.
"""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from mazecore import Grid

MOST_POSITIONS = 1 << 28  # a position and its way must fit in 31 bits


class Plan(NamedTuple):
    """A search, as the kernels see it."""

    order: Literal["queue", "stack", "priority"]
    trust: float = 0.0
    """How much the estimate counts for."""


def plan_for(maze: object, solver: Any) -> Plan | None:
    """The plan, if the maze and the solver are exactly of the types and settings that are known."""
    if type(maze) is not Grid or len(maze.floor) >= MOST_POSITIONS:
        return None
    rules = getattr(solver, "revisit", None), getattr(solver, "goal_test", None)
    match type(solver).__module__, type(solver).__qualname__, *rules:
        case "mazecore_solver_bfs", "BreadthFirst", "never", "added":
            return Plan("queue")
        case "mazecore_solver_dfs", "DepthFirst", "never", "added":
            return Plan("stack")
        case "mazecore_solver_dijkstra", "Dijkstra", "cheaper", "removed":
            return Plan("priority")
        # A heavier weight expands states again, which the kernels cannot follow.
        case "mazecore_solver_astar", "AStar", "cheaper", "removed" if solver.weight <= 1:
            return Plan("priority", float(solver.trust) if maze.goals else 0.0)
    return None
