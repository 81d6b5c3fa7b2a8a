"""Run bfs, dfs, dijkstra and astar on flat arrays, in pure Python, when nobody is watching.

It gives the same path, cost and counts as the one loop, sooner and in less memory. It steps in
by itself on grids of 2,000 positions or more; `--engine python` turns it off.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from mazecore import Grid, Position, Search, hookimpl
from mazecore.kit.engines._flat import MOST_POSITIONS, plan_for

if TYPE_CHECKING:
    from mazecore.kit.engines._flat.machine import Machine

WORTH_IT = 2000  # positions


@hookimpl
def mazecore_engine(maze: Any, solver: Search, wanted: str | None) -> Any:
    plan = plan_for(maze, solver)
    if not (plan and _steps_in(maze, wanted)):
        return None
    return lambda maze, watch, limit: _machine().search(maze, solver, plan, limit)


@hookimpl
def mazecore_distances(grid: Grid, sources: tuple[Position, ...], wanted: str | None) -> Any:
    return _machine().distances(grid, sources) if _steps_in(grid, wanted) else None


def _steps_in(grid: Grid, wanted: str | None) -> bool:
    size = len(grid.floor)
    return size < MOST_POSITIONS and (wanted == "flat" or (wanted is None and size >= WORTH_IT))


@cache
def _machine() -> "Machine":
    from mazecore.kit.engines._flat.machine import Machine

    return Machine()
