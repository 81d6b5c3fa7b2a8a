"""The right answers."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from mazecore import Maze, Priority, Result, fringe_search


def best_route(maze: Maze[Any], *, by: str = "cost") -> Result[Any]:
    """The route of least "cost", or of least "depth"."""
    return fringe_search(maze, Priority(attrgetter(by)))
