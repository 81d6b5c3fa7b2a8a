"""Making a maze."""

from __future__ import annotations

from random import Random
from typing import Protocol

from attrs import evolve

from mazecore.api.source import MAX_POSITIONS
from mazecore.errors import PluginError, UsageError
from mazecore.mazes.grid import Grid
from mazecore.registry import choose
from mazecore.registry.options import Options


class Generator(Protocol):
    """A way to make mazes. All of its randomness comes from `random`."""

    def __call__(self, rows: int, cols: int, random: Random, /) -> Grid: ...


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
