"""Refusals that several solvers share. Each says why, and what to use instead."""

from __future__ import annotations

from mazecore import Grid, Unsuitable


def require_unit_costs(grid: Grid, solver: str) -> None:
    """For a solver that takes the length of a line for its cost."""
    if grid.costs is not None:
        raise Unsuitable(
            f"{solver} needs every position to cost 1, and this maze has other costs. Use astar."
        )
