"""Reading a picture as tiles."""

from __future__ import annotations

import numpy as np

from mazecore_format_image.arrays import Array, Mask, changes
from mazecore_format_image.plan import WALL, Plan, is_odd, middles, patch_means


def sample_tiles(ink: Array, ys: Array, xs: Array) -> Plan:
    """Judge each tile by its middle, so that lines between the tiles do not count."""
    rows, cols = middles(ys, ink.shape[0]), middles(xs, ink.shape[1])
    tone, share = patch_means(ink, rows, cols), patch_means(ink > WALL, rows, cols)
    walls = split_tiles(tone)
    odd = is_odd(np.where(walls, 1 - share, share), rows, cols) & (share > 0) & (share < 1)
    walls &= ~odd | (share > 0.75)  # a tile with a picture on it is more often floor
    return Plan(walls, ys, xs, odd, faint=has_faint(tone[~odd], walls[~odd]))


def split_tiles(ink: Array) -> Mask:
    """Which tiles are wall. In a drawing of cells, the posts and the cells show where to split."""
    level = WALL
    if min(ink.shape) >= 5:
        palest_post, darkest_cell = ink[::2, ::2].min(), ink[1::2, 1::2].max()
        if palest_post > darkest_cell and not darkest_cell < WALL < palest_post:
            level = (palest_post + darkest_cell) / 2
    return ink > level


def has_faint(tone: Array, walls: Mask) -> bool:
    """Whether some floor is dark enough, or some wall pale enough, to be meant as the other."""
    darkest_floor, palest_wall = tone[~walls].max(initial=0), tone[walls].min(initial=1)
    return bool(darkest_floor > 0.25 or (palest_wall < 0.6 and darkest_floor > 0.1))


def enlargement(*layers: Array) -> int:
    """The greatest length of which every run of like pixels, across or down, is a multiple."""
    edges = [np.append(changes(lines), len(lines)) for each in layers for lines in (each, each.T)]
    return int(np.gcd.reduce(np.concatenate(edges)))


def stretched_pixels(walls: Mask) -> Plan | None:
    """Tiles of one pixel, enlarged by less than two, so that some rows and columns repeat."""
    ys, xs = (np.r_[0, changes(lines), len(lines)] for lines in (walls, walls.T))
    for widths in (np.diff(ys), np.diff(xs)):
        thin_walled = np.array_equal(widths[2:], widths[:-2])
        if widths.max() != 2 or thin_walled:
            return None
    tiles = walls[np.ix_(ys[:-1], xs[:-1])]
    draws_cells = tiles[::2, ::2].all() and not tiles[1::2, 1::2].any()
    return Plan(tiles, ys, xs, np.zeros_like(tiles)) if draws_cells else None
