"""Finding the dots, squares and arrows of paint that may mark a start or a goal."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

import numpy as np

from mazecore_format_image.arrays import Array, Box, Mask, carried, grown, pieces, ring, typical_run
from mazecore_format_image.plan import PALE, WALL
from mazecore_format_image.tones import HUES, Tones

_MOST_MARKS = 200


class Mark(NamedTuple):
    hue: str
    rgb: tuple[int, ...]
    y: float
    x: float
    box: Box
    area: int

    @property
    def vividness(self) -> int:
        return max(self.rgb) - min(self.rgb)

    def moved(self, matrix: Array) -> Mark:
        y, x = carried(matrix, np.array([(self.y, self.x)]))[0].tolist()
        return self._replace(y=y, x=x)


def find_marks(tones: Tones, ink: Array, step: float) -> list[Mark]:
    """The compact blobs of each hue. `step` is how many pixels there are to a corridor."""
    marks: list[Mark] = []
    if not tones.paint.any():
        return marks
    from scipy.ndimage import find_objects

    rgb = np.asarray(tones.image)
    for number, hue in enumerate(HUES, 1):
        painted = (tones.paint == number) & (ink < 0.5)
        if not painted.any():
            continue
        labels, sizes = pieces(painted, diagonal=True)
        # JPEG leaves crumbs of colour beside real paint.
        blobs = np.flatnonzero(sizes > 0.1 * min(sizes.max(), step**2))
        places = find_objects(labels)
        for label in blobs if len(blobs) <= _MOST_MARKS else ():
            rows, cols = places[label - 1]
            blob = _boldest_part(labels[rows, cols] == label, rgb[rows, cols], step)
            part = Box.around(blob)
            if _is_compact(part.of(blob), step):
                y, x = np.argwhere(blob).mean(axis=0) + 0.5
                colour = tuple(int(v) for v in np.median(rgb[rows, cols][blob], axis=0))
                box = part.moved(rows.start, cols.start)
                marks.append(Mark(hue, colour, rows.start + y, cols.start + x, box, blob.sum()))
    marks = [mark for mark in marks if mark.vividness > 100 or mark.area > (step / 4) ** 2]
    return _without_specks(_without_fringes(marks, step), step)


def _boldest_part(blob: Mask, rgb: Array, step: float) -> Mask:
    """A mark alone, where tiles that a solver has painted in a duller shade run up to it."""
    if step < 5 or max(blob.shape) < 1.5 * step:
        return blob
    vividness = np.ptp(rgb, axis=2) * blob
    # The value at a tile's worth of pixels is not set by noise.
    bold = np.sort(vividness[blob])[-min(int(step**2 / 8) + 1, blob.sum())]
    labels, sizes = pieces(vividness > (bold + np.median(vividness[blob])) / 2, diagonal=True)
    is_distinct = bold > 1.25 * np.quantile(vividness[blob], 0.4)
    return labels == sizes.argmax() if is_distinct and sizes.max() > 0.3 * step**2 else blob


def _without_fringes(marks: list[Mark], step: float) -> list[Mark]:
    """One mark for a spot whose colour lies between two hues, and so was found as both."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.area):
        if not any(
            dist((mark.y, mark.x), (k.y, k.x)) < 0.7 * k.box.longest < 2 * step for k in kept
        ):
            kept.append(mark)
    return sorted(kept, key=marks.index)


def _without_specks(marks: list[Mark], step: float) -> list[Mark]:
    """A stray pixel is no mark, unless all the marks are so small and there are two or more."""
    larger = [mark for mark in marks if mark.area > min(4, (step / 6) ** 2)]
    largest = max((mark.area for mark in marks), default=0)
    is_route = len(marks) - len(larger) > 3  # in crumbs, and then the larger are no marks either
    return marks if is_route or (len(marks) > 1 and largest <= 4) else larger


def find_plain_marks(ink: Array, corridor: float, wall: float, *, greys: bool = True) -> list[Mark]:
    """Marks with no colour of their own: a grey spot, or a lone dot or letter in the walls' ink."""
    from scipy.ndimage import find_objects

    grey = greys & ~grown((ink < PALE) | (ink > 1 - PALE), 1)  # without the blur along a wall
    marks = []
    for drawn, least, most in (
        (grown(grey, 1), corridor / 2, 1.2 * corridor),
        (ink > 2 * PALE, max(1.6 * wall + 1, corridor / 5), 0.95 * corridor),
    ):
        labels, sizes = pieces(drawn, diagonal=True)
        for label, (rows, cols) in enumerate(find_objects(labels), 1):
            box = Box(rows.start, rows.stop, cols.start, cols.stop)
            short, long = sorted(box.of(ink).shape)
            fill = sizes[label] / (short * long)
            longest = 1.3 * corridor if wall and fill > 0.65 else most  # no thin wall is so solid
            if (
                least < short <= long < min(longest, 1.8 * short)
                and fill > 0.3
                and (greys or box.of(ink).max() > 0.9)
            ):
                y, x = (box.top + box.bottom) / 2, (box.left + box.right) / 2
                marks.append(Mark("plain", (0, 0, 0), y, x, box, sizes[label]))
    marks = _without_fringes(marks, corridor)
    return marks if len(marks) <= 3 else []


def erased(ink: Array, marks: list[Mark]) -> Array:
    """The ink without these marks, and without the dark rim that blur leaves round paint."""
    ink = ink.copy()
    for mark in marks:
        top, bottom, left, right = mark.box
        around = ink[max(top - 4, 0) : bottom + 4, max(left - 4, 0) : right + 4]
        labels = pieces(around > WALL)[0]
        around[~np.isin(labels, ring(labels))] = 0  # a wall runs on beyond the mark
        if mark.hue == "plain":
            mark.box.of(ink)[:] = 0
    return ink


def unexplained_paint(tones: Tones, marks: list[Mark]) -> Mask:
    """The paint that is no part of these marks, or of the blur around them."""
    rest = tones.paint > 0
    for top, bottom, left, right in (mark.box for mark in marks):
        blur = min(3, (bottom - top) // 2)
        rest[max(top - blur, 0) : bottom + blur, max(left - blur, 0) : right + blur] = False
    return np.asarray(rest)


def painted_walls(tones: Tones, ink: Array) -> Mask:
    """All the paint, but for a lone green mark and a lone red one."""
    marks = find_marks(tones, ink, typical_run(ink < 0.5))
    hues = [mark.hue for mark in marks]
    lone = [mark for mark in marks if mark.hue in ("green", "red") and hues.count(mark.hue) == 1]
    walls = tones.paint > 0
    for mark in lone:
        mark.box.of(walls)[:] = False
    return np.asarray(walls)


def _is_compact(blob: Mask, step: float) -> bool:
    """Whether it is a spot, and not a route."""
    short, long = sorted(blob.shape)
    return bool(long <= 2.2 * step or (long < 1.5 * short and blob.mean() > 0.7))
