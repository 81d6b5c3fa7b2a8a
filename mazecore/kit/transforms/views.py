"""Writing a view, and reaching below the views that a transform is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from mazecore import Grid, Unsuitable, base_of
from mazecore.mazes.extended import Extended

__all__ = ["Extended", "change_grid"]


def change_grid(maze: Any, change: Callable[[Any], Any], name: str) -> Any:
    """Apply a change to the grid below the views, and put the same views over what it gives."""
    if not isinstance(grid := base_of(maze), Grid):
        raise Unsuitable(f"{name} needs a grid, and this is a {type(grid).__name__}.")
    if maze is grid:
        return change(grid)
    if not attrs.has(type(maze)):
        raise Unsuitable(f"{name} changes the grid itself. Put it before the other transforms.")
    return attrs.evolve(maze, base=change_grid(maze.base, change, name))
