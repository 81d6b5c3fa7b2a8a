"""Numbered states: a maze as arrays, on which engines, fields, routers and analyses can run."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from typing import Any

from attrs import evolve, frozen

from mazecore.mazes.directions import DIRECTIONS
from mazecore.mazes.grid import Grid
from mazecore.mazes.states import MOST_STATES, all_states


@frozen(eq=False, repr=False)
class Numbering:
    """States 0 to `size` - 1, and their moves in compressed rows, as NumPy arrays.

    The moves from the state n are those from `offsets[n]` up to `offsets[n + 1]`, in the order in
    which the maze offers them. A grid's numbers are `row * cols + col`, so its walls have one too.
    """

    offsets: Any
    targets: Any
    costs: Any
    number: Callable[[Any], int]
    """The number of a state. It raises `KeyError` for what is no state."""
    state: Callable[[int], Any]
    shape: tuple[int, ...] = (-1,)
    """The shape of an array that has a value for each state: rows and columns, for a grid."""

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def sources(self) -> Any:
        """For each move, the state that it leaves."""
        import numpy

        return numpy.repeat(numpy.arange(self.size, dtype="int32"), numpy.diff(self.offsets))

    def backwards(self) -> Numbering:
        """The same states, with every move turned round."""
        order = self.targets.argsort(kind="stable")
        offsets = self.targets[order].searchsorted(range(self.size + 1)).astype("int64")
        return evolve(self, offsets=offsets, targets=self.sources[order], costs=self.costs[order])


def numbered(maze: Any) -> Numbering:
    """The numbering of any finite maze. One that knows a quick way has a method `numbered()`."""
    # A subclass may have moves that depend on its start or goals, so only ours keep a cache.
    ours = type(maze).__module__.startswith("mazecore.")
    cache: dict[str, Numbering] = getattr(maze, "_cache", {}) if ours else {}
    if "numbering" not in cache:
        if type(maze) is Grid:
            cache["numbering"] = _of_grid(maze)
        else:
            quick = getattr(type(maze), "numbered", None)
            cache["numbering"] = quick(maze) if quick else _by_listing(maze)
    return cache["numbering"]


def _by_listing(maze: Any) -> Numbering:
    import numpy

    if isinstance(maze, Grid):
        states = [divmod(number, maze.cols) for number in range(len(maze.floor))]
    else:
        states = all_states(maze, 32 * MOST_STATES if hasattr(maze, "states") else MOST_STATES)
    numbers = {state: number for number, state in enumerate(states)}
    rows = [list(maze.moves(state)) for state in states]
    return Numbering(
        numpy.array([0, *accumulate(map(len, rows))], "int64"),
        numpy.array([numbers[to] for row in rows for _, to, _ in row], "int32"),
        numpy.array([cost for row in rows for _, _, cost in row], "float64"),
        numbers.__getitem__,
        states.__getitem__,
        (maze.rows, maze.cols) if isinstance(maze, Grid) else (-1,),
    )


def _of_grid(grid: Grid) -> Numbering:
    import numpy

    ways, cols = [DIRECTIONS[name] for name in grid.order], grid.cols
    exits = numpy.frombuffer(grid.exits, "uint8")
    is_open = exits[:, None] & numpy.array([way.bit for way in ways], "uint8") > 0
    sources, which = is_open.nonzero()
    targets = sources + numpy.array([way.rows * cols + way.cols for way in ways])[which]
    costs = numpy.array([way.length for way in ways], "float64")[which]
    if grid.costs:
        costs *= numpy.asarray(grid.costs)[targets]

    offsets = numpy.concatenate(([0], is_open.sum(axis=1).cumsum()))
    return Numbering(offsets, targets.astype("int32"), costs, *numbers_of(grid))


def numbers_of(maze: Any) -> tuple[Callable[[Any], int], Callable[[int], Any], tuple[int, ...]]:
    """The `number`, `state` and `shape` of its numbering. For a grid, this looks at no move."""
    if not isinstance(maze, Grid):
        numbering = numbered(maze)
        return numbering.number, numbering.state, numbering.shape
    rows, cols = maze.rows, maze.cols

    def number(position: Any) -> int:
        row, col = position
        if not (0 <= row < rows and 0 <= col < cols):
            raise KeyError(position)
        return int(row) * cols + int(col)

    return number, lambda n: divmod(int(n), cols), (rows, cols)
