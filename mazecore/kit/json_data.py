"""Results and reports as plain data, ready for JSON."""

from __future__ import annotations

from collections.abc import Mapping
from math import isfinite
from numbers import Integral, Real
from typing import Any

import attrs

from mazecore import Grid, Result

__all__ = ["plain", "result_data"]


def plain(value: Any) -> Any:
    """Lists, dicts, text and numbers only. A fraction is text such as "19/128"; infinity is None.

    An attrs value gives its fields, but for those with `metadata={"json": False}`.
    """
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return (int(value) if value.is_integer() else float(value)) if isfinite(value) else None
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if attrs.has(type(value)):
        fields = (f for f in attrs.fields(type(value)) if f.metadata.get("json", True))
        return {field.name: plain(getattr(value, field.name)) for field in fields}
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real) and not hasattr(value, "denominator"):
        return plain(float(value))
    return str(value)


def result_data(result: Result[Any]) -> dict[str, Any]:
    """The object that `--renderer json` prints."""
    maze = result.maze
    origin = getattr(maze, "origin", None)
    data: dict[str, Any] = plain(
        {
            "status": result.status,
            "solver": result.solver,
            "format": origin and origin.format,
            "rows": maze.rows if isinstance(maze, Grid) else None,
            "cols": maze.cols if isinstance(maze, Grid) else None,
            "start": getattr(maze, "start", None),
            "goals": list(getattr(maze, "goals", ())),
            "start_from": (origin and origin.start) or None,
            "goals_from": (origin and origin.goals) or None,
            "path": result.path,
            "moves": result.moves,
            "steps": result.steps,
            "cost": result.cost,
            "expanded": result.expanded,
            "reached": result.reached,
            "largest_fringe": result.largest_fringe,
            "nearest": result.nearest,
            "message": result.message,
            "engine": result.engine,
            "seconds": round(result.seconds, 6),
        }
    )
    return data
