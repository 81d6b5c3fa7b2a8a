"""Whether a grid that fits a picture is really there. A few blocks fit some grid by chance."""

from __future__ import annotations

from math import dist

import numpy as np

from mazecore_format_image.arrays import Array, Mask, changes, grown, squares
from mazecore_format_image.marks import Mark
from mazecore_format_image.plan import PALE, WALL, Plan
from mazecore_format_image.tiles import enlargement

_CHANCE = 2e-4  # how seldom edges at random may lie as near to a grid, for it to be believed


def is_plainly_a_grid(plan: Plan, ink: Array) -> bool:
    """Whether there are so many walls or ruled lines on the grid that blemishes do not matter."""
    if not plan.thin and _is_ruled(ink, plan.ys) and _is_ruled(ink.T, plan.xs):
        return True
    if not (_fills_cells(plan.walls) if plan.thin else _fills_tiles(plan.walls)):
        return False
    # Any edge is near some line of a fine grid, so without blur it must be on the very line.
    is_fine = plan.xs[2] - plan.xs[0] < 10 * enlargement(ink)
    return not (is_fine and _is_sharp(ink)) or _share_in_line(ink > WALL, plan) > 0.85


def is_beyond_chance(plan: Plan, ink: Array, unit: int) -> bool:
    """Whether every edge lies on the grid, and too closely for luck.

    `unit` is how many times the picture has been enlarged, which adds nothing to the evidence.
    """
    walls, leeway = ink > WALL, 0.9 if _is_sharp(ink) else 2
    apart = 2 if plan.thin else 1  # the two edges of a thin wall are one line
    pitches = [cuts[apart] - cuts[0] for cuts in (plan.ys, plan.xs)]
    chance = 1.0
    for pixels, patches, cuts, others, pitch in (
        (walls, plan.walls, plan.ys, plan.xs, pitches[0]),
        (walls.T, plan.walls.T, plan.xs, plan.ys, pitches[1]),
    ):
        edges = _edges_off_posts(pixels, cuts, others) if plan.thin else changes(pixels)
        lines = cuts if plan.thin else cuts[changes(patches)]
        if not (len(edges) and len(lines)):
            return False
        nearest = _nearest(lines, edges)
        if (miss := abs(edges - lines[nearest]).max()) > leeway:
            return False
        # Two lines fit any pitch and phase, but if the grid is square, one pitch serves twice.
        free = 1.5 if abs(pitches[0] - pitches[1]) < 0.5 else 2
        count = max(len(np.unique(nearest // apart)) - free, 0)
        chance *= min(1, max(2 * miss, unit) / pitch) ** count
    return chance < _CHANCE


def suits_marks(plan: Plan, marks: list[Mark]) -> bool:
    """Whether each mark is in the middle of a tile or cell, and of a size to mark it."""
    for mark in marks:
        row, col = int(np.searchsorted(plan.ys, mark.y)), int(np.searchsorted(plan.xs, mark.x))
        if not (0 < row < len(plan.ys) and 0 < col < len(plan.xs)):
            continue
        ys, xs = plan.ys[row - 1 : row + 1], plan.xs[col - 1 : col + 1]
        side = min(np.ptp(ys), np.ptp(xs))
        if mark.area < (side / 5) ** 2 or dist((mark.y, mark.x), (ys.mean(), xs.mean())) > side / 5:
            return False
    return True


def _is_ruled(ink: Array, cuts: Array) -> bool:
    """Whether a line runs right across at each place where rows of tiles meet."""
    across = (ink > PALE).mean(axis=1) > 0.9
    inner = cuts[1:-1].round().astype(int)
    return all(across[max(cut - 1, 0) : cut + 1].any() for cut in inner)


def _is_sharp(ink: Array) -> bool:
    return not ((ink > PALE) & (ink < 1 - PALE)).any()


def _fills_cells(walls: Mask) -> bool:
    """Whether there are many thin walls, which reach most of the inner posts."""
    beside, below = walls[1::2, 2:-1:2], walls[2:-1:2, 1::2]
    reached = beside[1:] | beside[:-1] | below[:, 1:] | below[:, :-1]
    many = beside.sum() + below.sum() >= 6 + 4 * walls[1::2, 1::2].sum()
    both_ways = min(reached.shape) >= 2 and beside.any() and below.any()
    return bool(many and both_ways and reached.mean() >= 0.7)


def _fills_tiles(walls: Mask) -> bool:
    """Whether the corridors are narrow, and most rows and columns differ from their neighbours."""
    lines = len(changes(walls)) + len(changes(walls.T))
    narrow = squares(~walls).sum() <= 0.6 * (~walls).sum()
    return bool(narrow and lines >= max(14, 0.8 * sum(walls.shape)))


def _share_in_line(walls: Mask, plan: Plan) -> float:
    """How much of all the edges is in the one row or column of pixels that each cut favours."""
    in_line = total = 0
    for pixels, cuts in ((walls, plan.ys), (walls.T, plan.xs)):
        lengths = (pixels[1:] != pixels[:-1]).sum(axis=1)
        longest = np.zeros(len(cuts), int)
        np.maximum.at(longest, _nearest(cuts, np.arange(1, len(pixels))), lengths)
        in_line, total = in_line + longest[1:-1].sum(), total + lengths.sum()
    return in_line / total


def _edges_off_posts(walls: Mask, ys: Array, xs: Array) -> Array:
    """The rows that differ from the row above, but not in a post, where a line may end short."""
    rows, cols = np.arange(1, len(walls)), np.arange(len(walls.T)) + 0.5
    posts = np.outer(np.searchsorted(ys, rows) % 2 == 1, np.searchsorted(xs, cols) % 2 == 1)
    return 1 + np.flatnonzero(((walls[1:] != walls[:-1]) & ~grown(posts, 1)).any(axis=1))


def _nearest(lines: Array, edges: Array) -> Array:
    return np.searchsorted((lines[1:] + lines[:-1]) / 2, edges)
