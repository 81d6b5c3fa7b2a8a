"""Drawing the maze of a fault, with the student's search on it."""

from __future__ import annotations

from typing import Any

import mazecore
from mazecore import Grid, MazeError
from mazecore.testing import Fault

_MOST_EXPANSIONS = 2000


def picture_of(fault: Fault) -> bytes | None:
    """SVG, or None if the fault has no maze that can be drawn."""
    if fault.maze is None:
        return None

    def replay(maze: Any) -> tuple[Any, ...] | None:
        for state in fault.expanded[:_MOST_EXPANSIONS]:
            maze.moves(state)
        return fault.route or None

    searched = {"solver": replay, "labels": "order", "title": "Your search, numbered in order"}
    alone = {"unsolved": True, "title": "The maze on which it fails"}
    common: dict[str, Any] = {"coordinates": True} if isinstance(fault.maze, Grid) else {}
    choices: list[dict[str, Any]] = [searched, alone] if fault.expanded else [alone]
    for options in choices:
        try:
            return mazecore.render(fault.maze, "svg", **options | common).data
        except MazeError:  # under a transform, its route may be no route of the maze that is drawn
            continue
    return None
