"""Showing mazes and results in Jupyter."""

from __future__ import annotations

from typing import Any

from mazecore.errors import MazeError
from mazecore.mazes.graph import Graph
from mazecore.mazes.grid import Grid
from mazecore.mazes.mesh import Mesh
from mazecore.registry import default
from mazecore.search.result import Result


def show(maze: object, result: object = None) -> dict[str, Any]:
    """A picture by media type, from the notebook renderer; nothing if it cannot draw this maze."""
    try:
        return dict(default("notebook").load()().notebook(maze, result))
    except MazeError:
        return {}


def install() -> None:
    """Give the classes Jupyter's display method. Their own layers may not import the registry."""
    method = "_repr_mimebundle_"
    setattr(Result, method, lambda result, **_: show(result.maze, result))
    for kind in (Grid, Graph, Mesh):
        setattr(kind, method, lambda maze, **_: show(maze))
