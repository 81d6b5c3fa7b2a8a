"""Looking through a stack of views, to the maze that is drawn."""

from __future__ import annotations

from typing import Any

from attrs import evolve

from mazecore.search.result import Result


def views_of(maze: object) -> list[Any]:
    """The views that this maze is made of, from the outermost in. A plain maze has none."""
    views = []
    while hasattr(maze, "unfold"):
        views.append(maze)
        maze = maze.base  # type: ignore[attr-defined]
    return views


def base_of(maze: object) -> Any:
    """The maze below all the views."""
    views = views_of(maze)
    return views[-1].base if views else maze


def locate(maze: object, state: object) -> Any:
    """The state of `base_of(maze)` at which this state lies."""
    for view in views_of(maze):
        state = view.locate(state)
    return state


def unfold(result: Result[Any]) -> Result[Any]:
    """A search of a view, in the states and the moves of the maze below all the views."""
    views = views_of(result.maze)
    for view in views:
        path, moves = view.unfold(result) if result.path else ((), ())
        nearest = None if result.nearest is None else view.locate(result.nearest)
        result = evolve(result, path=path, moves=moves, nearest=nearest, maze=view.base)
    if not views:
        return result
    descriptions = [getattr(view, "description", "") for view in reversed(views)]
    return evolve(result, message="; ".join(filter(None, (result.message, *descriptions))))
