"""The grid of an agent with a size: making one, and knowing one."""

from __future__ import annotations

from collections.abc import Iterable

from mazecore import Grid, Position
from mazecore.mazes.copying import copy_of


def with_tables(
    grid: Grid, floor: bytes, costs: Iterable[float] | None, goals: Iterable[Position]
) -> Grid:
    """A copy with its class and its attributes, but other tables."""
    changed = copy_of(grid)
    changed._set_tables(floor, grid._passages, costs)
    changed._set_goals(goals)
    return changed


def is_wide(grid: Grid) -> bool:
    """Whether the agent reaches beyond the tile on which it stands."""
    return bool((body := getattr(grid.origin.frame, "body", None)) and body.is_wide)
