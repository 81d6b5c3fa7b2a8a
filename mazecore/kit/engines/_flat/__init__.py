"""What the engines share: which searches they can stand in for. It is not for other plugins.

This module is imported on every run, so the rest of the package is left until it is needed.
"""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from mazecore import Grid, Priority, Queue, Stack
from mazecore.kit.solvers._classic import runs_the_plain_loop

MOST_POSITIONS = 1 << 28  # a position and its way must fit in 31 bits


class Plan(NamedTuple):
    """A search, as the kernels see it."""

    order: Literal["queue", "stack", "priority"]
    trust: float = 0.0
    """How much the estimate counts for."""


def plan_for(maze: object, solver: Any) -> Plan | None:
    """The plan for a plain grid, if the solver allows an engine and the kernels can follow it."""
    if type(maze) is not Grid or len(maze.floor) >= MOST_POSITIONS:
        return None
    plan = plan_of(solver)
    return Plan(plan.order) if plan and not maze.goals else plan


def plan_of(solver: Any) -> Plan | None:
    """The plan is read off the solver's real fringe, so a changed copy of it is never replaced."""
    declared = vars(type(solver)).get("engine_may_run") is True
    if not declared or not runs_the_plain_loop(solver):
        return None
    fringe, rules = solver.fringe(), (solver.revisit, solver.goal_test)
    if type(fringe) in (Queue, Stack) and rules == ("never", "added"):
        return Plan("queue" if type(fringe) is Queue else "stack")
    if type(fringe) is Priority and fringe.weight is not None and rules == ("cheaper", "removed"):
        trust = float(fringe.weight) if solver.uses_estimate else 0.0
        # A heavier weight expands states again, which the kernels cannot follow.
        return Plan("priority", trust) if 0 <= trust <= 1 + 1e-9 else None
    return None
