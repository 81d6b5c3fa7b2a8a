"""Trying grids on a picture, until one explains its pixels."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from attrs import evolve

from mazecore_format_image.arrays import Array, Mask, squares
from mazecore_format_image.cells import (
    lines_are_walls,
    sample_cells,
    without_drawn_route,
    without_margin,
)
from mazecore_format_image.evidence import is_plainly_a_grid
from mazecore_format_image.lattice import Lattice, even_cuts, find_lattices
from mazecore_format_image.plan import Plan, pixel_plan
from mazecore_format_image.tiles import has_faint, sample_tiles, split_tiles, stretched_pixels


def sized_plan(ink: Array, size: float) -> Plan:
    """Tiles of a size that the user gave."""
    return sample_tiles(ink, even_cuts(size, 0, ink.shape[0]), even_cuts(size, 0, ink.shape[1]))


def find_plan(ink: Array, is_borne_out: Callable[[Plan], bool]) -> Plan | None:
    """The coarsest grid that explains the picture, or None if no grid does.

    A grid with few walls on it must also pass the test `is_borne_out`.
    """
    walls = split_tiles(ink)
    if plan := stretched_pixels(walls):
        return plan
    narrow = _is_one_wide(~walls)
    if not (narrow and _is_one_wide(walls)):
        for plan in _lattice_plans(ink, walls):
            if is_plainly_a_grid(plan, ink) or is_borne_out(plan):
                return plan
    return evolve(pixel_plan(walls), faint=has_faint(ink, walls)) if narrow else None


def _is_one_wide(mask: Mask) -> bool:
    return bool(squares(mask).sum() <= 0.02 * mask.sum())


def _lattice_plans(ink: Array, walls: Mask) -> Iterator[Plan]:
    pairs = product(find_lattices(walls.T), find_lattices(walls))
    for down, across in sorted(pairs, key=lambda pair: -pair[0].pitch * pair[1].pitch):
        plan = _as_cells(ink, down, across) or _as_tiles(ink, down, across)
        # A letter, an arrow or a flag may spoil a patch or two.
        if plan and plan.odd.sum() <= min(plan.walls.size // 20, 4 + plan.walls.size // 500):
            yield without_drawn_route(plan)


def _as_cells(ink: Array, down: Lattice, across: Lattice) -> Plan | None:
    if (down.is_even and across.is_even) or not (down.has_lines and across.has_lines):
        return None
    ys, xs = down.cell_cuts(ink.shape[0]), across.cell_cuts(ink.shape[1])
    if not (len(ys) and len(xs)):
        return None
    plan = sample_cells(ink, ys, xs)
    # A few thick lines fit almost any small or sparse picture of tiles.
    inner = np.append(plan.walls[1::2, 2:-1:2], plan.walls[2:-1:2, 1::2])
    if across.width > across.pitch / 5 and (inner.size < 24 or inner.mean() < 0.15):
        return None
    return without_margin(plan) if lines_are_walls(plan) else None


def _as_tiles(ink: Array, down: Lattice, across: Lattice) -> Plan | None:
    ys, xs = _squared(down.tile_cuts(ink.shape[0]), across.tile_cuts(ink.shape[1]))
    short, long = sorted([ys[1] - ys[0], xs[1] - xs[0]])
    if min(len(ys), len(xs)) <= 3 or long > 2.5 * short:
        return None
    plan = sample_tiles(ink, ys, xs)
    # Tiles of two or three pixels fit any picture, but then they leave its corridors wide.
    floor = ~plan.walls
    return plan if short >= 3.5 or squares(floor).sum() <= 0.7 * floor.sum() else None


def _squared(ys: Array, xs: Array) -> tuple[Array, Array]:
    """Split tiles that are a whole number of squares, as they seem where walls come in pairs."""
    side = min(ys[1] - ys[0], xs[1] - xs[0])

    def split(cuts: Array) -> Array:
        ratio = (cuts[1] - cuts[0]) / side
        parts = round(ratio) if abs(ratio - round(ratio)) < 0.05 else 1
        return np.linspace(cuts[0], cuts[-1], (len(cuts) - 1) * parts + 1)

    return (ys, xs) if min(len(ys), len(xs)) > 12 else (split(ys), split(xs))
