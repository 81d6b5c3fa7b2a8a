"""Run bfs, dfs, dijkstra and astar as compiled code, when nobody is watching.

It gives the same path, cost and counts as the one loop. Importing Numba takes about as long as a
few hundred thousand expansions in Python, so it steps in only once that is repaid, by one large
search or by many small ones. `--engine numba` insists on it; `--engine python` turns it off.
"""

from functools import cache, partial
from typing import TYPE_CHECKING, Any

from attrs import define

from mazecore import Grid, Position, Result, Search, UsageError, hookimpl, note
from mazecore.kit.engines._flat import MOST_POSITIONS, Plan, plan_for

if TYPE_CHECKING:
    from mazecore.kit.engines._flat.machine import Machine

PRICE = 300_000  # of the import, in expansions
LARGE = 1_000_000  # positions


@define
class _Account:
    """How much more may be expanded in Python before Numba is worth importing."""

    left: int = PRICE

    def is_repaid(self, grid: Grid, *, whole: bool) -> bool:
        # On a large grid, a far goal is a sure sign of a large search.
        if len(grid.floor) >= LARGE and (whole or _distance(grid) ** 2 >= PRICE):
            self.left = 0
        return self.left <= 0


_account = _Account()


@hookimpl(wrapper=True)
def mazecore_engine(maze: Any, solver: Search, wanted: str | None) -> Any:
    otherwise = yield
    plan = plan_for(maze, solver) if wanted in (None, "numba") else None
    if plan is None:
        return otherwise
    if wanted or _account.is_repaid(maze, whole=not maze.goals):
        machine = _machine(wanted)
        return partial(_compiled, machine, solver, plan) if machine else otherwise
    return partial(_python_first, otherwise or solver, solver, plan)


@hookimpl(tryfirst=True)
def mazecore_distances(grid: Grid, sources: tuple[Position, ...], wanted: str | None) -> Any:
    if wanted not in (None, "numba") or len(grid.floor) >= MOST_POSITIONS:
        return None
    _account.left -= grid.floor.count(1)
    machine = _machine(wanted) if wanted or _account.is_repaid(grid, whole=True) else None
    return machine and machine.distances(grid, sources)


def _compiled(
    machine: "Machine", solver: Search, plan: Plan, grid: Grid, watch: None, limit: int | None
) -> Result[Position]:
    return machine.search(grid, solver, plan, limit)


def _python_first(
    python: Search, solver: Search, plan: Plan, grid: Grid, watch: None, limit: int | None
) -> Result[Position]:
    """Nobody can tell how large a search is until it runs. If it proves large, start again."""
    trial = PRICE if limit is None else min(limit, PRICE)
    result = python(grid, watch=None, limit=trial)
    _account.left -= result.expanded
    if result.status != "gave-up" or trial == limit:
        return result
    machine = _machine(None)
    return (
        machine.search(grid, solver, plan, limit)
        if machine
        else python(grid, watch=None, limit=limit)
    )


def _distance(grid: Grid) -> float:
    return grid.estimate(grid.start) / (grid.cheapest or 1)


def _machine(wanted: str | None) -> "Machine | None":
    found = _load()
    if not isinstance(found, str):
        _account.left = 0
        return found
    if wanted:
        raise UsageError(found)
    note(found)
    return None


@cache
def _load() -> "Machine | str":
    try:
        from mazecore_engine_numba.machine import Compiled
    except (ImportError, OSError) as error:
        return f"the engine numba cannot be used: {error}. Install Numba again."
    return Compiled()
