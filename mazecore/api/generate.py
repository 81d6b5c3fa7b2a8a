"""Making a maze."""

from __future__ import annotations

from itertools import islice
from random import Random
from typing import Any, Protocol

from attrs import evolve

from mazecore.api.source import MAX_POSITIONS
from mazecore.errors import PluginError, Unsuitable, UsageError
from mazecore.mazes.grid import Grid
from mazecore.mazes.mesh import Mesh
from mazecore.mazes.tiling import Tiling
from mazecore.registry import choose
from mazecore.registry.options import Options


class Generator(Protocol):
    """A way to make mazes. All of its randomness comes from `random`."""

    def __call__(self, rows: int, cols: int, random: Random, /) -> Grid: ...


def generate(
    generator: str | type,
    rows: int,
    cols: int | None = None,
    *,
    shape: str | type | None = None,
    seed: int | None = None,
    max_positions: int = MAX_POSITIONS,
    **options: object,
) -> Any:
    """A new maze. The same seed gives the same maze everywhere."""
    given = Options(options)
    cols = rows if cols is None else cols
    maze = make_maze(generator, rows, cols, seed, max_positions, given, shape=shape)
    given.finish()
    return maze


def make_maze(
    generator: str | type,
    rows: int,
    cols: int,
    seed: int | None,
    max_positions: int,
    options: Options,
    *,
    shape: str | type | None = None,
) -> Any:
    if rows < 1 or cols < 1:
        raise UsageError(f"a maze needs at least one row and one column, not {rows}x{cols}.")
    if rows * cols > max_positions:
        raise UsageError(
            f"{rows:,} by {cols:,} is more than the limit of {max_positions:,} positions. "
            "If that size is meant, raise the limit with --max-positions."
        )
    plugin = choose("generator", generator)
    make, random = options.make(plugin), Random(seed)
    cell_shape = options.make(choose("shape", shape)) if shape else None
    maze: Grid | Mesh
    if cell_shape is None or getattr(cell_shape, "is_grid", False):
        maze = make(rows, cols, random)
        if not isinstance(maze, Grid):
            raise PluginError(f"{plugin} returned {maze!r:.60}, not a Grid.")
    else:
        tiling = Tiling(cell_shape, islice(cell_shape.cells(rows, cols), max_positions))
        if len(tiling.pieces) > 1:
            raise UsageError("at this size the cells do not all touch. Give more columns.")
        maze = hasattr(make, "on_tiling") and make.on_tiling(tiling, random)
        if not maze:
            raise Unsuitable(f"{plugin} needs rows and columns of squares.")
    name = plugin.name if seed is None else f"{plugin.name}, seed {seed}"
    return maze.replace(origin=evolve(maze.origin, name=name))
