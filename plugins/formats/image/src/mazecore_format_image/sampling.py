"""Laying a grid over the picture, and checking that it explains the pixels."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np
from attrs import evolve, field, frozen

from mazecore_format_image.arrays import Array, Box, Mask, squares
from mazecore_format_image.lattice import Lattice, even_cuts, find_lattices

WALL = 0.45
"""The ink above which a pixel is a wall. Blur makes thin walls pale, so it is below a half."""


@frozen(eq=False)
class Plan:
    """A picture cut into patches, each of them wall or floor.

    The patches are tiles, or if `thin` the 2R+1 by 2C+1 posts, walls and cells of R by C cells.
    """

    walls: Mask
    ys: Array
    """Where the rows of patches meet, in pixels, with both ends."""
    xs: Array
    thin: bool = False
    odd: Mask = field(factory=lambda: np.zeros((0, 0), bool))
    """The patches that are part wall and part floor."""
    faint: bool = False
    """Whether some of the floor is drawn in a tone that might be meant as wall."""

    def moved(self, box: Box) -> Plan:
        """The plan of a cropped picture, in the pixels of the whole."""
        return evolve(self, ys=self.ys + box.top, xs=self.xs + box.left)

    def cropped(self, box: Box) -> Plan:
        """Only the patches in a box."""
        ys, xs = self.ys[box.top : box.bottom + 1], self.xs[box.left : box.right + 1]
        return evolve(self, walls=box.of(self.walls), odd=box.of(self.odd), ys=ys, xs=xs)


def pixel_plan(walls: Mask) -> Plan:
    return Plan(walls, np.arange(walls.shape[0] + 1.0), np.arange(walls.shape[1] + 1.0))


def sized_plan(ink: Array, size: float) -> Plan:
    """Tiles of a size that the user gave."""
    return _tiles(ink, even_cuts(size, 0, ink.shape[0]), even_cuts(size, 0, ink.shape[1]))


def find_plan(ink: Array) -> Plan | None:
    """The coarsest grid that explains the picture, or None if no grid does."""
    walls = _split_tiles(ink)
    if squares(~walls).sum() <= 0.02 * (~walls).sum() and min(walls.shape) > 1:
        return pixel_plan(walls)  # corridors one pixel wide leave nothing coarser to find
    pairs = product(find_lattices(walls.T), find_lattices(walls))
    for down, across in sorted(pairs, key=lambda pair: -pair[0].pitch * pair[1].pitch):
        for plan in _plans(ink, down, across):
            # A letter, an arrow or a flag may spoil a patch or two.
            if plan.odd.sum() <= min(plan.walls.size // 20, 4 + plan.walls.size // 500):
                return plan if _is_maze(plan) else None
    return None


def _plans(ink: Array, down: Lattice, across: Lattice) -> Iterator[Plan]:
    rows, cols = ink.shape
    ys, xs = down.cell_cuts(rows), across.cell_cuts(cols)
    lined = all(0.5 <= lattice.width <= lattice.pitch - 0.9 for lattice in (down, across))
    if lined and len(ys) and len(xs) and not (down.is_even and across.is_even):
        plan = _cells(ink, ys, xs)
        cells, between = ~plan.walls[1::2, 1::2], plan.walls[1::2, 2:-1:2]
        below = plan.walls[2:-1:2, 1::2]
        lines = np.append(between[cells[:, 1:] & cells[:, :-1]], below[cells[1:] & cells[:-1]])
        # Lines between all the floor tiles, or between none, are not walls.
        if cells.all() or 0.02 * lines.size < lines.sum() < 0.98 * lines.size:
            yield _without_solid_margin(plan)
            return
    yield _tiles(ink, *_squared(down.tile_cuts(rows), across.tile_cuts(cols)))


def _squared(ys: Array, xs: Array) -> tuple[Array, Array]:
    """Split tiles that are a whole number of squares, as they seem where walls come in pairs."""
    side = min(ys[1] - ys[0], xs[1] - xs[0])

    def split(cuts: Array) -> Array:
        ratio = (cuts[1] - cuts[0]) / side
        parts = round(ratio) if abs(ratio - round(ratio)) < 0.05 else 1
        return np.linspace(cuts[0], cuts[-1], (len(cuts) - 1) * parts + 1)

    return (ys, xs) if min(len(ys), len(xs)) > 12 else (split(ys), split(xs))


def _tiles(ink: Array, ys: Array, xs: Array) -> Plan:
    rows, cols = _middles(ys, ink.shape[0]), _middles(xs, ink.shape[1])
    mean = _means(_means(ink, rows).T, cols).T
    walls = _split_tiles(mean)
    share = _means(_means(ink > WALL, rows).T, cols).T
    odd = _is_odd(np.where(walls, 1 - share, share), rows, cols) & (share > 0) & (share < 1)
    walls &= ~odd | (share > 0.75)
    faint = bool(((mean > 0.25) & (mean < 0.6) & ~odd & (walls == (mean > WALL))).any())
    return Plan(walls, ys, xs, odd=odd, faint=faint)


def _split_tiles(ink: Array) -> Mask:
    """Which tiles are wall. In a drawing of cells, the posts and the cells show where to split."""
    level = WALL
    if min(ink.shape) >= 5:
        palest_post, darkest_cell = ink[::2, ::2].min(), ink[1::2, 1::2].max()
        if palest_post > darkest_cell and not darkest_cell < WALL < palest_post:
            level = (palest_post + darkest_cell) / 2
    return ink > level


def _cells(ink: Array, ys: Array, xs: Array) -> Plan:
    rows, cols = _middles(ys[1:-1], ink.shape[0])[::2], _middles(xs[1:-1], ink.shape[1])[::2]
    shape = len(ys) - 1, len(xs) - 1
    walls, odd = np.ones(shape, bool), np.zeros(shape, bool)
    share = _means(_means(ink > WALL, rows).T, cols).T
    tone = _means(_means(ink, rows).T, cols).T
    faint = False
    # The second turn does for the walls below cells what the first does for those beside them.
    for pixels, spans, cuts, out, spoilt, cell_tone in (
        (ink, rows, xs, walls, odd, tone),
        (ink.T, cols, ys, walls.T, odd.T, tone.T),
    ):
        lines = _darkest(pixels, cuts)
        drawn, strength = _means(lines > WALL, spans), _means(lines, spans)
        out[1::2, ::2] = drawn > 0.5
        spoilt[1::2, ::2] = (drawn > 0.2) & (drawn < 0.8)
        beside = np.maximum(cell_tone[:, 1:], cell_tone[:, :-1])
        pale = (strength[:, 1:-1] - beside)[drawn[:, 1:-1] <= 0.2] > 0.17
        faint |= bool(pale.any() and not pale.all())
    boxed = walls[:-1:2, 1::2] & walls[2::2, 1::2] & walls[1::2, :-1:2] & walls[1::2, 2::2]
    solid = walls[1::2, 1::2] = boxed & (share > 0.9)
    odd[1::2, 1::2] = ~solid & _is_odd(share, rows, cols)
    return Plan(walls, ys, xs, thin=True, odd=odd, faint=faint)


def _without_solid_margin(plan: Plan) -> Plan:
    """Leave out whole rows and columns of wall around the cells."""
    top, bottom, left, right = (2 * n for n in Box.around(~plan.walls[1::2, 1::2]))
    return plan.cropped(Box(top, bottom + 1, left, right + 1))


def _is_maze(plan: Plan) -> bool:
    """Whether it is more than a few blocks, or than the pixels themselves taken in twos."""
    floor = ~plan.walls
    tiny = min(plan.ys[2 % len(plan.ys)] - plan.ys[0], plan.xs[2 % len(plan.xs)] - plan.xs[0]) < 7
    return min(floor.shape) >= 3 and not (
        tiny and not plan.thin and squares(floor).sum() > 0.6 * floor.sum()
    )


def _middles(cuts: Array, length: int) -> Array:
    """The first pixel and the last but one of each patch's middle, where blur does not reach."""
    starts, ends = cuts[:-1].clip(0, length), cuts[1:].clip(0, length)
    inset = 0.18 * (ends - starts) + 0.5
    centre = ((starts + ends) / 2).astype(int).clip(0, length - 1)
    first, past = np.ceil(starts + inset - 0.25), np.floor(ends - inset + 0.25)
    return np.stack([np.minimum(first, centre), np.maximum(past, centre + 1)], 1).astype(int)


def _means(pixels: Array, spans: Array) -> Array:
    """The mean of the rows of pixels in each span."""
    return np.stack([pixels[first:past].mean(axis=0, dtype=np.float32) for first, past in spans])


def _darkest(ink: Array, cuts: Array) -> Array:
    """For each row of pixels, the most ink near the middle of each line."""
    width, space = cuts[1] - cuts[0], cuts[2] - cuts[1]
    reach = max(width / 4, min(1.5, width / 2 + space / 4 - 0.5), 0.5)
    lines = []
    for middle in (cuts[::2] + cuts[1::2]) / 2:
        first = int(np.clip(round(middle - reach), 0, ink.shape[1] - 1))
        lines.append(ink[:, first : max(first + 1, round(middle + reach))].max(axis=1))
    return np.stack(lines, axis=1)


def _is_odd(wrong: Array, rows: Array, cols: Array) -> Mask:
    """Where the share of wrong pixels is enough to draw most of a line across the patch."""
    longest = np.maximum.outer(np.diff(rows).ravel(), np.diff(cols).ravel())
    return np.asarray(wrong * longest > 0.7)
