"""A picture cut into patches of wall and floor, and how a patch is measured."""

from __future__ import annotations

import numpy as np
from attrs import evolve, frozen

from mazecore_format_image.arrays import Array, Box, Mask

WALL = 0.45
"""The ink above which a pixel is a wall. Blur makes thin walls pale, so it is below a half."""

PALE = 0.15
"""The ink above which something is drawn. The noise of compression is mostly below it."""


@frozen(eq=False)
class Plan:
    """A picture cut into patches, each of them wall or floor.

    The patches are tiles, or if `thin` the 2R+1 by 2C+1 posts, walls and cells of R by C cells.
    """

    walls: Mask
    ys: Array
    """Where the rows of patches meet, in pixels, with both ends."""
    xs: Array
    odd: Mask
    """The patches that are part wall and part floor."""
    thin: bool = False
    faint: bool = False
    """Whether some of the floor is drawn in a tone that might be meant as wall."""

    def moved(self, box: Box) -> Plan:
        """The plan of a cropped picture, in the pixels of the whole."""
        return evolve(self, ys=self.ys + box.top, xs=self.xs + box.left)

    def cropped(self, box: Box) -> Plan:
        """Only the patches in a box."""
        ys, xs = self.ys[box.top : box.bottom + 1], self.xs[box.left : box.right + 1]
        return evolve(self, walls=box.of(self.walls), odd=box.of(self.odd), ys=ys, xs=xs)


def pixel_plan(walls: Mask, size: int = 1) -> Plan:
    """Each pixel as a tile, or each square of pixels in a picture enlarged `size` times."""
    tiles = walls[::size, ::size]
    ys, xs = (size * np.arange(count + 1.0) for count in tiles.shape)
    return Plan(tiles, ys, xs, np.zeros_like(tiles))


def middles(cuts: Array, length: int) -> Array:
    """Where the middle of each patch, which blur does not reach, begins and ends."""
    starts, ends = cuts[:-1].clip(0, length), cuts[1:].clip(0, length)
    inset = 0.18 * (ends - starts) + 0.25
    centre = ((starts + ends) / 2).astype(int).clip(0, length - 1)
    first, past = np.ceil(starts + inset), np.floor(ends - inset)
    return np.stack([np.minimum(first, centre), np.maximum(past, centre + 1)], 1).astype(int)


def row_means(pixels: Array, spans: Array) -> Array:
    """The mean of the rows of pixels in each span."""
    return np.stack([pixels[first:past].mean(axis=0, dtype=np.float32) for first, past in spans])


def patch_means(pixels: Array, rows: Array, cols: Array) -> Array:
    return row_means(row_means(pixels, rows).T, cols).T


def is_odd(wrong: Array, rows: Array, cols: Array) -> Mask:
    """Where the share of wrong pixels is enough to draw most of a line across the patch."""
    longest = np.maximum.outer(np.diff(rows).ravel(), np.diff(cols).ravel())
    return np.asarray(wrong * longest > 0.7)
