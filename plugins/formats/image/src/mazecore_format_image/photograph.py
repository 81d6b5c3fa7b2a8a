"""Finding a maze in a photograph or a scan, evening out the light, and straightening it."""

from __future__ import annotations

from math import ceil, inf
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from mazecore_format_image.arrays import Array, Box, Mask, carried, detail
from mazecore_format_image.marks import Mark, erased, find_marks
from mazecore_format_image.outline import Hull, maze_walls, mean_widths
from mazecore_format_image.plan import WALL
from mazecore_format_image.tones import Tones, find_tones

_SEARCH_SIDE = 1300  # pixels: the maze is looked for in a copy no longer than this
_CORRIDOR = 24  # pixels: more to a corridor would only cost time
_MOST_PIXELS = 4_000_000  # an evenly lit picture up to this size is not shrunk
_DARKEST_SHADOW = 0.4  # the share of the light that a narrow shadow leaves, at the least


class Page(NamedTuple):
    """The part of a picture that holds a maze, as if it had been scanned."""

    tones: Tones
    ink: Array
    """Of the maze alone, without its title or the desk."""
    marks: list[Mark]
    hull: Hull
    corridor: float
    wall: float
    to_picture: Array
    """The matrix from the pixels of `ink` to those of the original picture."""
    dark_walls: bool
    evenly_lit: bool
    is_unchanged: bool
    """Whether it is the whole picture, at its own size and in its own light."""

    def straightened(self) -> tuple[Array, Array] | None:
        """The ink of a four-sided maze as a rectangle, and the matrix from there to the page."""
        corners = self.hull.quadrilateral()
        if corners is None:
            return None
        top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
        rows, cols = round((left + right) / 2), round((top + bottom) / 2)
        matrix = _homography(np.array([(0, 0), (0, cols), (rows, cols), (rows, 0)]), corners)
        points = carried(matrix, np.indices((rows, cols)).reshape(2, -1).T + 0.5)
        ink = ndimage.map_coordinates(self.ink, points.T - 0.5, order=1, mode="nearest")
        return ink.reshape(rows, cols), matrix


class _Sighting(NamedTuple):
    """Roughly where the maze is and how it is drawn, in the original picture's pixels."""

    box: Box
    corridor: float
    wall: float
    evenly_lit: bool


def find_page(image: Image.Image, dark_walls: bool | None) -> Page | None:
    """The maze of lines in a picture, or None if it holds none. None for either shade of wall."""
    # Lines much thicker than the spaces between them are the corridors of the other shade.
    tries = [(True, 1.6), (False, 1.6)] if dark_walls is None else [(dark_walls, inf)]
    for dark, thickest in tries:
        sighting = _sight(image, dark)
        if sighting and sighting.wall <= thickest * sighting.corridor:
            page = _scan(image, sighting, dark)
            if page and page.wall <= thickest * page.corridor:
                return page
    return None


def _sight(image: Image.Image, dark_walls: bool) -> _Sighting | None:
    """A first look at a small grey copy, since the later steps need the maze's place and scale."""
    factor = ceil(max(image.size) / _SEARCH_SIDE)
    grey = np.asarray(image.reduce(factor).convert("L"))
    grey = grey if dark_walls else ~grey
    paper = _paper(grey, max(grey.shape) / 12)
    ink = 1 - (grey + np.float32(20)) / (paper + 20)
    peaks = ndimage.maximum_filter(ink, 7)
    walls = maze_walls((ink > 0.13) & (ink > peaks / 2), peaks)
    if walls is None:
        return None
    inside = Hull.around(walls).mask(walls.shape)
    corridor, wall = mean_widths(walls, inside)
    # Walls run on through a shadow, and none runs through a grey obstacle.
    darkest = walls & (ink >= np.median(ink[walls]))
    light = ndimage.maximum_filter(paper, 2 * ceil(wall) + 5)[darkest]
    dim, bright = np.quantile(light, [0.003, 0.99])
    box = Box(*(factor * side for side in Box.around(walls)))
    return _Sighting(box, factor * corridor, factor * wall, bool(dim >= 0.96 * bright))


def _scan(image: Image.Image, sighting: _Sighting, dark_walls: bool) -> Page | None:
    part, to_picture = image, np.eye(3)
    if not sighting.evenly_lit or image.width * image.height > _MOST_PIXELS:
        part, to_picture = _close_up(image, sighting)
    corridor, wall = sighting.corridor / to_picture[0, 0], sighting.wall / to_picture[0, 0]
    if not sighting.evenly_lit:
        part = _evenly_lit(part if dark_walls else ImageOps.invert(part), corridor, wall)
        part = part if dark_walls else ImageOps.invert(part)
    # The middle of the maze shows its tones, with no desk or text to confuse them.
    ys, xs = carried(np.linalg.inv(to_picture), np.reshape(sighting.box, (2, 2)).T).T
    ends = [int(np.interp(share, (0, 1), span)) for span in (ys, xs) for share in (0.15, 0.85)]
    tones = find_tones(part, Box(ends[0], ends[1] + 1, ends[2], ends[3] + 1))
    ink = tones.ink(dark_walls=dark_walls, threshold=None)
    if not sighting.evenly_lit:
        ink = ndimage.gaussian_filter(ink, 0.6)  # against the noise in a shadow
    # Blur makes a thin line paler than a thick one, so each is measured against its own middle.
    peaks = ndimage.maximum_filter(ink, 2 * ceil(wall / 2) + 3)
    ink /= peaks.clip(0.55, 1)
    walls = maze_walls(ink > WALL, peaks)
    if walls is None:
        return None
    hull = Hull.around(walls)
    inside = hull.mask(walls.shape)
    corridor, wall = mean_widths(walls, inside)
    if not _is_a_maze(walls, hull, corridor, sighting.evenly_lit):
        return None
    ink *= ndimage.maximum_filter(walls, 5) | (inside & sighting.evenly_lit)
    marks = [m for m in find_marks(tones, ink, corridor) if m.box.longest < 3 * corridor]  # no desk
    if not sighting.evenly_lit:  # a camera's noise has colour
        marks = [mark for mark in marks if mark.area > (corridor / 6) ** 2]
    ink = erased(ink, marks)
    return Page(
        tones,
        ink,
        marks,
        hull,
        corridor,
        wall,
        to_picture,
        dark_walls,
        sighting.evenly_lit,
        part is image,
    )


def _is_a_maze(walls: Mask, hull: Hull, corridor: float, evenly_lit: bool) -> bool:
    """Whether there is an outer wall, with enough wall within it."""
    is_tilted = (
        hull.quadrilateral() is not None and hull.area < 0.95 * Box.around(walls).of(walls).size
    )
    # The two faces of the outer wall make 2. A drawn room with a few obstacles has little more.
    least = 2.4 if is_tilted or not evenly_lit else 3.3
    if detail(walls) < least * hull.perimeter:
        return False
    return hull.share_near(np.argwhere(walls), corridor) > 0.6


def _close_up(image: Image.Image, sighting: _Sighting) -> tuple[Image.Image, Array]:
    """The maze and a margin at a workable scale, and the matrix from there to the picture."""
    top, bottom, left, right = sighting.box
    margin = max(3 * sighting.corridor, 0.1 * max(bottom - top, right - left))
    top, left = max(int(top - margin), 0), max(int(left - margin), 0)
    bottom, right = min(int(bottom + margin), image.height), min(int(right + margin), image.width)
    step = max(
        min(sighting.corridor / _CORRIDOR, sighting.wall / 2.5),
        ((bottom - top) * (right - left) / _MOST_PIXELS) ** 0.5,
        1,
    )
    cols, rows = max(int((right - left) / step), 1), max(int((bottom - top) / step), 1)
    box = left, top, min(left + cols * step, image.width), min(top + rows * step, image.height)
    part = image.resize((cols, rows), Image.Resampling.BILINEAR, box)
    return part, np.array([[step, 0, top], [0, step, left], [0, 0, 1]])


def _evenly_lit(image: Image.Image, corridor: float, wall: float) -> Image.Image:
    """Each pixel divided by the colour of the paper around it, so that all paper is white."""
    pixels = np.atleast_3d(np.asarray(image))
    wide = max(1.5 * (corridor + wall), 5 * wall)
    even = np.dstack(
        [(each + 1.0) / (_paper(each, wide) + 1) for each in np.moveaxis(pixels, 2, 0)]
    )
    # That leaves the corners of shadows, which are broader than a wall and paler than a mark.
    brightest = (255 * even.max(axis=2).clip(0, 1)).astype(np.uint8)
    shade = _paper(brightest, max(4 * wall, corridor / 2)) / 255
    even /= np.where(shade > _DARKEST_SHADOW, shade, 1)[..., None]
    return Image.fromarray((255 * even.clip(0, 1)).astype(np.uint8).squeeze())


def _paper(grey: Array, width: float) -> Array:
    """The picture without dark lines that are thinner than `width`. Shadows keep their edges."""
    size = 2 * ceil(width / 2) + 1
    # Noise makes the first too bright, and smoothing makes the second so beside an edge.
    sharp, smooth = (
        ndimage.grey_closing(np.pad(each, size, "edge"), size)[size:-size, size:-size]
        for each in (grey, ndimage.uniform_filter(grey, 3))
    )
    return np.asarray(np.minimum(sharp, smooth), np.float32)


def _homography(sources: Array, targets: Array) -> Array:
    """The perspective transformation that carries four points to four others."""
    rows = []
    for (y, x), (v, u) in zip(sources, targets, strict=True):
        rows += [[y, x, 1, 0, 0, 0, -v * y, -v * x], [0, 0, 0, y, x, 1, -u * y, -u * x]]
    return np.append(np.linalg.solve(rows, targets.ravel()), 1).reshape(3, 3)
