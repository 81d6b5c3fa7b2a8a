"""The cost to every position of a grid at once, for when many routes begin at the same places."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from operator import attrgetter
from typing import Any

from attrs import field, frozen

from mazecore import registry
from mazecore.api.job import no_engine
from mazecore.errors import Unsuitable, UsageError
from mazecore.mazes.directions import DIRECTIONS, Position
from mazecore.mazes.grid import Grid
from mazecore.search.events import Event
from mazecore.search.fringes import Priority
from mazecore.search.loop import fringe_search
from mazecore.search.protocols import Move
from mazecore.search.result import Result

_BY_BIT = {way.bit: way for way in DIRECTIONS.values()}


@frozen(eq=False)
class DistanceField:
    """The least cost from the nearest source to each position, and the routes."""

    grid: Grid
    costs: Any = field(repr=False)
    """A read-only NumPy array of rows by columns; infinity at walls and where no route leads."""
    _came_by: bytes = field(repr=False)
    engine: str

    def route(self, to: Position) -> Result[Position]:
        """The cheapest route from a source to this position, read off with no search."""
        asked = self.grid.replace(goals=[to])
        ((row, col),) = asked.goals
        cost = float(self.costs[row, col])
        if cost == inf:
            return Result.unreachable(asked, 0)
        path, moves = [(row, col)], []
        while bit := self._came_by[row * self.grid.cols + col]:
            way = _BY_BIT[bit]
            row, col = row - way.rows, col - way.cols
            path.append((row, col))
            moves.append(way.name)
        maze = asked.replace(start=(row, col))
        return Result("solved", path[::-1], moves[::-1], cost, engine=self.engine, maze=maze)


def distance_field(
    grid: Grid, sources: Iterable[Position] | None = None, *, engine: str | None = None
) -> DistanceField:
    """Run Dijkstra over the whole grid, from `sources` or else from its start."""
    import numpy

    if not isinstance(grid, Grid):
        raise Unsuitable(f"a distance field needs a grid, not a {type(grid).__name__}.")
    chosen = [grid.start] if sources is None else sources
    places = tuple(dict.fromkeys(grid._checked(place, "source") for place in chosen))
    if not places:
        raise UsageError("a distance field needs at least one source.")
    found = None
    if engine != "python":
        found = registry.manager().hook.mazecore_distances(grid=grid, sources=places, wanted=engine)
        if found is None and engine is not None:
            raise no_engine(engine)
    costs, came_by, name = found or _by_the_loop(grid, places)
    table = numpy.asarray(costs, float).reshape(grid.rows, grid.cols)
    table.flags.writeable = False
    return DistanceField(grid, table, bytes(came_by), name)


@frozen
class _FromAll:
    """The grid, with one more state before it, from which every source is free to reach."""

    grid: Grid
    sources: tuple[Position, ...]
    start: Position | None = None

    def is_goal(self, state: object) -> bool:
        return False

    def moves(self, state: Position | None) -> Iterable[Move[Position | None]]:
        return self.grid.moves(state) if state else [("", source, 0) for source in self.sources]


def _by_the_loop(grid: Grid, sources: tuple[Position, ...]) -> tuple[Any, Any, str]:
    costs, came_by = [inf] * len(grid.floor), bytearray(len(grid.floor))

    def record(event: Event[Position | None]) -> None:
        if event.kind == "visit" and event.state:
            row, col = event.state
            costs[row * grid.cols + col] = event.cost or 0
            came_by[row * grid.cols + col] = DIRECTIONS[event.via].bit if event.via else 0

    fringe: Priority[Position | None] = Priority(attrgetter("cost"))
    fringe_search(_FromAll(grid, sources), fringe, revisit="cheaper", watch=record)
    return costs, came_by, "python"
