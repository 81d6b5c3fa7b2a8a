from collections import deque
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from attrs import evolve, frozen

from mazecore import (
    Event,
    Grid,
    Move,
    Position,
    Priority,
    Promises,
    Result,
    Watcher,
    fringe_search,
)
from mazecore.kit.solvers._requirements import require_two_way
from mazecore.kit.solvers._ties import Ties, ties_option, with_ties

_COUNT_BITS = bytes(exits.bit_count() for exits in range(256))


@frozen
class DeadEndFill:
    """Fill in dead ends until none is left, then follow what remains. Finds a route of least cost.

    It looks at the whole maze from above. Without loops, only the route remains, in O(V). Loops
    cannot be filled, so Dijkstra's search chooses among what is left. Each filled position
    counts as one expanded.
    """

    ties: Ties = ties_option()

    promises = Promises(complete=True, least_cost=True, needs=("grid",))
    uses_estimate = False

    def fringe(self) -> Priority[Position]:
        return Priority(attrgetter("cost"))

    def __call__(
        self, maze: Grid, *, watch: Watcher[Position] | None = None, limit: int | None = None
    ) -> Result[Position]:
        require_two_way(maze, "dead-end-fill")
        remains = _Remains(maze)
        if not maze.is_goal(maze.start):
            for position in islice(remains.fill(), limit):
                if watch:
                    watch(Event("visit", position))
        filled = len(remains.filled)
        result = fringe_search(
            remains,
            with_ties(self.fringe(), self.ties),
            revisit="cheaper",
            watch=watch,
            limit=None if limit is None else limit - filled,
        )
        expanded = filled + result.expanded
        if result.status == "gave-up":
            return Result.gave_up(maze, expanded)
        if result.status == "unreachable":
            return Result.unreachable(maze, expanded, remains.reachable(), result.largest_fringe)
        return evolve(result, expanded=expanded, reached=filled + (result.reached or 0))


class _Remains:
    """The grid without the positions that have been filled in. It is a maze too."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.start, self.is_goal = grid.start, grid.is_goal
        self.filled: dict[Position, None] = {}  # in the order of filling
        self._searched: set[Position] = set()

    def moves(self, state: Position) -> list[Move[Position]]:
        self._searched.add(state)
        return [
            (via, to, cost) for via, to, cost in self._grid.moves(state) if to not in self.filled
        ]

    def fill(self) -> Iterator[Position]:
        """Fill one dead end at a time. Each may leave its neighbour a dead end."""
        grid, cols = self._grid, self._grid.cols
        ways = bytearray(grid.exits.translate(_COUNT_BITS))  # how many are still open
        dead_ends = deque((row, col) for row, col in grid.positions() if ways[row * cols + col] < 2)
        while dead_ends:
            position = dead_ends.popleft()
            if position == grid.start or grid.is_goal(position):
                continue
            self.filled[position] = None
            for _, (row, col), _ in grid.moves(position):
                ways[row * cols + col] -= 1
                if ways[row * cols + col] == 1:
                    dead_ends.append((row, col))
            yield position

    def reachable(self) -> set[Position]:
        """What the search covered, and the dead ends that opened off it."""
        reached = set(self._searched)
        for position in reversed(self.filled):  # from each dead end's mouth to its tip
            if any(source in reached for _, source, _ in self._grid.moves_into(position)):
                reached.add(position)
        return reached
