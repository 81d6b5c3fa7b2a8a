"""Analyses, which make reports from mazes, and generators, which make mazes."""

from __future__ import annotations

from random import Random
from typing import Any, Protocol

from attrs import evolve

from mazecore.errors import PluginError, UsageError
from mazecore.grid import Grid
from mazecore.options import Options
from mazecore.protocols import Maze
from mazecore.solving import choose
from mazecore.source import MAX_POSITIONS


class Analysis(Protocol):
    """A question about a maze. Its report is an attrs value, whose fields are its JSON keys."""

    def __call__(self, maze: Any, /) -> Any: ...


class Generator(Protocol):
    """A way to make mazes. All of its randomness comes from `random`."""

    def __call__(self, rows: int, cols: int, random: Random, /) -> Grid: ...


def analyze(maze: Maze[Any], analysis: str | type, **options: object) -> Any:
    """The report of an analysis, given by name or as a class."""
    given = Options(options)
    ask = given.make(choose("analysis", analysis))
    given.finish()
    return ask(maze)


def generate(
    generator: str | type,
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    max_positions: int = MAX_POSITIONS,
    **options: object,
) -> Grid:
    """A new maze. The same seed gives the same maze everywhere."""
    given = Options(options)
    grid = make_maze(generator, rows, cols, seed, max_positions, given)
    given.finish()
    return grid


def make_maze(
    generator: str | type,
    rows: int,
    cols: int,
    seed: int | None,
    max_positions: int,
    options: Options,
) -> Grid:
    if rows < 1 or cols < 1:
        raise UsageError(f"a maze needs at least one row and one column, not {rows}x{cols}.")
    if rows * cols > max_positions:
        raise UsageError(
            f"{rows:,} by {cols:,} is more than the limit of {max_positions:,} positions. "
            "If that size is meant, raise the limit with --max-positions."
        )
    plugin = choose("generator", generator)
    grid = options.make(plugin)(rows, cols, Random(seed))
    if not isinstance(grid, Grid):
        raise PluginError(f"{plugin} returned {grid!r:.60}, not a Grid.")
    name = plugin.name if seed is None else f"{plugin.name}, seed {seed}"
    return grid.replace(origin=evolve(grid.origin, name=name))
