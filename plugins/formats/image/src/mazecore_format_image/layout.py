"""A plan as a maze: its grid, its gaps, and where its positions are in the picture."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from attrs import frozen

from mazecore import DIRECTIONS, Grid, Position
from mazecore.kit.formats._guesses import border_gaps
from mazecore_format_image.arrays import Array, Box, Mask, positions_in, typical_run
from mazecore_format_image.plan import Plan


def grid_of(walls: Mask, *, thin: bool) -> Grid:
    """The grid of these tiles, or of the cells that they draw."""
    floor = ~walls
    if not thin:
        return Grid(len(floor), len(floor.T), floor.tobytes())
    sides = {
        "left": floor[1::2, :-1:2],
        "right": floor[1::2, 2::2],
        "up": floor[:-1:2, 1::2],
        "down": floor[2::2, 1::2],
    }
    passages = np.sum([side * DIRECTIONS[name].bit for name, side in sides.items()], 0, np.uint8)
    rows, cols = passages.shape
    return Grid(rows, cols, floor[1::2, 1::2].tobytes(), passages=passages.tobytes(), thin=True)


@frozen(slots=False, eq=False)
class Layout:
    plan: Plan
    on_pixels: bool = False
    """No grid was found, so a corridor is many positions wide."""
    entrances: list[Position] | None = None
    """The patches at which an outline of any shape is open. None for a rectangle."""

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.plan.walls, thin=self.plan.thin)

    @cached_property
    def ys(self) -> Array:
        return self._middles(self.plan.ys)

    @cached_property
    def xs(self) -> Array:
        return self._middles(self.plan.xs)

    @cached_property
    def step(self) -> float:
        """How many pixels there are to a cell, a tile, or the width of a corridor."""
        if self.on_pixels:
            return typical_run(~self.plan.walls)
        ys, xs = self.plan.ys, self.plan.xs
        patches = 2 if self.plan.thin else 1
        return float(max(ys[patches] - ys[0], xs[patches] - xs[0]))

    @cached_property
    def gaps(self) -> list[Position]:
        """The positions at the openings in the outer wall, the upper first."""
        positions = map(self._position_of, self._facing_gaps or self._all_gaps)
        return list(filter(self.grid.is_floor, positions))

    @property
    def gap_doubt(self) -> str:
        if not self._facing_gaps:
            return ""
        return f"of {len(self._all_gaps):,} border gaps, the two alone on their sides are the ends"

    @property
    def flags(self) -> list[Position]:
        """The positions at which something is drawn in the wall's tone."""
        return [self._position_of(patch) for patch in positions_in(self.plan.odd)]

    def middle_of(self, position: Position) -> tuple[float, float]:
        return self.ys[position[0]], self.xs[position[1]]

    def position_at(self, y: float, x: float) -> Position | None:
        """The floor position at a point of the picture, if there is one."""
        ys, xs = self.plan.ys, self.plan.xs
        position = int(abs(self.ys - y).argmin()), int(abs(self.xs - x).argmin())
        inside = ys[0] <= y <= ys[-1] and xs[0] <= x <= xs[-1]
        return position if inside and self.grid.is_floor(position) else None

    def is_larger_than_a_position(self, box: Box) -> bool:
        longest = max(box.bottom - box.top, box.right - box.left)
        return not self.on_pixels and longest > 1.3 * self.step + (self.step > 1)

    @cached_property
    def _all_gaps(self) -> list[Position]:
        if self.entrances is not None:
            return self.entrances
        if not self.plan.thin:
            return border_gaps(self.grid)
        walls = self.plan.walls.copy()
        for side in (walls[0], walls[-1], walls.T[0], walls.T[-1]):
            side[2:-1:2] = side[1:-2:2] | side[3::2]  # no post stands within a wide gap
        return border_gaps(grid_of(walls, thin=False))

    @cached_property
    def _facing_gaps(self) -> list[Position]:
        """Among many gaps, as where a wall is cropped off, one each in two opposite sides."""
        for axis, length in enumerate(self.plan.walls.shape):
            near, far = ([g for g in self._all_gaps if g[axis] == at] for at in (0, length - 1))
            if len(self._all_gaps) > 4 and len(near) == len(far) == 1:
                return near + far
        return []

    def _position_of(self, patch: Position) -> Position:
        row, col = patch
        if not self.plan.thin:
            return patch
        return min(row // 2, self.grid.rows - 1), min(col // 2, self.grid.cols - 1)

    def _middles(self, cuts: Array) -> Array:
        middles: Array = (cuts[:-1] + cuts[1:]) / 2
        return middles[1::2] if self.plan.thin else middles
