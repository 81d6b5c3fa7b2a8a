"""Showing mazes and results in Jupyter."""

from __future__ import annotations

from typing import Any

from mazecore.errors import MazeError
from mazecore.registry import default


def show(maze: object, result: object = None) -> dict[str, Any]:
    """A picture by media type, from the notebook renderer; nothing if it cannot draw this maze."""
    try:
        return dict(default("notebook").load()().notebook(maze, result))
    except MazeError:
        return {}
