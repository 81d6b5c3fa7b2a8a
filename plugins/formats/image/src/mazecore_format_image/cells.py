"""Reading a picture as cells with thin walls between them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from attrs import evolve

from mazecore_format_image.arrays import Array, Box, Mask
from mazecore_format_image.plan import WALL, Plan, is_odd, middles, patch_means, row_means


class Sides(NamedTuple):
    """The left and right sides of all cells, or their tops and bottoms."""

    walls: Mask
    odd: Mask
    faint: bool


def sample_cells(ink: Array, ys: Array, xs: Array) -> Plan:
    """Look for a wall on each side of each cell, and for cells that are filled in."""
    rows, cols = middles(ys, ink.shape[0])[1::2], middles(xs, ink.shape[1])[1::2]
    tone, share = patch_means(ink, rows, cols), patch_means(ink > WALL, rows, cols)
    upright, level = _sides(ink, rows, xs, tone), _sides(ink.T, cols, ys, tone.T)
    walls = np.ones((len(ys) - 1, len(xs) - 1), bool)
    odd = np.zeros_like(walls)
    walls[1::2, ::2], odd[1::2, ::2] = upright.walls, upright.odd
    walls[::2, 1::2], odd[::2, 1::2] = level.walls.T, level.odd.T

    # A filled cell with an open side holds a black dot, unless it is part of a dark margin.
    full = share > 0.9
    boxed = walls[:-1:2, 1::2] & walls[2::2, 1::2] & walls[1::2, :-1:2] & walls[1::2, 2::2]
    solid = full & (boxed | full.all(axis=0) | full.all(axis=1, keepdims=True))
    walls[1::2, 1::2], odd[1::2, 1::2] = solid, ~solid & is_odd(share, rows, cols)
    return Plan(walls, ys, xs, odd, thin=True, faint=upright.faint or level.faint)


def lines_are_walls(plan: Plan) -> bool:
    """False if they are only the edges of tiles: between all the floor, or only round solid."""
    floor = ~plan.walls[1::2, 1::2]
    beside, below = plan.walls[1::2, 2:-1:2], plan.walls[2:-1:2, 1::2]
    lines = np.append(beside[floor[:, 1:] & floor[:, :-1]], below[floor[1:] & floor[:-1]])
    return bool(lines.sum() < 0.98 * lines.size and (floor.all() or lines.mean() > 0.02))


def without_margin(plan: Plan) -> Plan:
    """Leave out the rows and columns of cells that are solid or blank all the way along."""
    plan = _cropped_to(plan, Box.around(~plan.walls[1::2, 1::2]))
    upright, level = Box.around(plan.walls[1::2, ::2]), Box.around(plan.walls[::2, 1::2])
    walled = Box(upright.top, upright.bottom, level.left, level.right)
    within_lines = Box(level.top, level.bottom - 1, upright.left, upright.right - 1)
    return _cropped_to(plan, walled) if walled == within_lines else plan


def without_drawn_route(plan: Plan) -> Plan:
    """Join cells in fours if they are only cut up by a route, drawn through their middles."""
    walls = plan.walls
    if not plan.thin or any(size % 4 != 1 or size < 13 for size in walls.shape):
        return plan
    beside, below = walls[1::2, ::4], walls[::4, 1::2]
    halves_differ = (beside[::2] != beside[1::2]).sum() + (below[:, ::2] != below[:, 1::2]).sum()
    crossed = walls[1::4, 2::4] | walls[3::4, 2::4] | walls[2::4, 1::4] | walls[2::4, 3::4]
    if halves_differ > 0.01 * (beside.size + below.size) or crossed.all():
        return plan
    rows, cols = (np.flatnonzero(np.arange(size) % 4 < 2) for size in walls.shape)
    joined = walls[np.ix_(rows, cols)]
    odd = np.zeros_like(joined)
    odd[1::2, 1::2] = crossed
    ys, xs = np.append(plan.ys[rows], plan.ys[-1]), np.append(plan.xs[cols], plan.xs[-1])
    return evolve(plan, walls=joined, odd=odd, ys=ys, xs=xs)


def _cropped_to(plan: Plan, cells: Box) -> Plan:
    return plan.cropped(
        Box(2 * cells.top, 2 * cells.bottom + 1, 2 * cells.left, 2 * cells.right + 1)
    )


def _sides(ink: Array, rows: Array, cuts: Array, cell_tone: Array) -> Sides:
    width, space = cuts[1] - cuts[0], cuts[2] - cuts[1]
    # A thin line may be a pixel from where it is expected, so the darkest nearby stands for it.
    strips = _strips(ink, cuts, max(width / 4, min(1.5, width / 2 + space / 4 - 0.5), 0.5))
    darkest = np.stack([strip.max(axis=1) for strip in strips], axis=1)
    drawn = row_means(darkest > WALL, rows)
    walls = drawn > 0.5
    if walls[:, 1:-1].all() and (cell_tone < WALL).all():
        walls = _heavier_lines(ink, rows, cuts, walls)
    strength = row_means(darkest, rows)
    above_cells = strength[:, 1:-1] - np.maximum(cell_tone[:, 1:], cell_tone[:, :-1])
    pale = above_cells[drawn[:, 1:-1] <= 0.2] > 0.17
    # Pale lines in every passage are squared paper.
    faint = (pale.any() and not pale.all()) or (strength[walls] < WALL + 0.1).any()
    return Sides(walls, (drawn > 0.2) & (drawn < 0.8), bool(faint))


def _heavier_lines(ink: Array, rows: Array, cuts: Array, lines: Mask) -> Mask:
    """Where every side has a line, the thick ones, if there are two kinds; else all the lines."""
    strips = _strips(ink, cuts, (cuts[1] - cuts[0]) / 2 + (cuts[2] - cuts[1]) / 6)
    weight = row_means(np.stack([strip.sum(axis=1) for strip in strips], axis=1), rows)
    light, heavy = np.quantile(weight, [0.1, 0.9])
    thick = weight > (light + heavy) / 2
    # Rescaling also thickens lines, but from end to end.
    broken = (thick.any(axis=0) & ~thick.all(axis=0)).mean() > 0.3
    return np.asarray(thick) if heavy > 1.5 * light and broken else lines


def _strips(ink: Array, cuts: Array, reach: float) -> list[Array]:
    """The columns of pixels within reach of the middle of each line."""
    centres = (cuts[::2] + cuts[1::2]) / 2
    firsts = (centres - reach).round().clip(0, ink.shape[1] - 1).astype(int)
    pasts = np.maximum(firsts + 1, (centres + reach).round().astype(int))
    return [ink[:, first:past] for first, past in zip(firsts, pasts, strict=True)]
