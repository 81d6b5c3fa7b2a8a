"""Finding the dots, squares and arrows of paint that may mark a start or a goal."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mazecore_format_image.arrays import Array, Box, Mask, pieces, typical_run
from mazecore_format_image.colours import HUES, Tones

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
            blob = labels[rows, cols] == label
            if _is_compact(blob, step):
                y, x = np.argwhere(blob).mean(axis=0) + 0.5
                colour = tuple(int(v) for v in np.median(rgb[rows, cols][blob], axis=0))
                box = Box(rows.start, rows.stop, cols.start, cols.stop)
                marks.append(Mark(hue, colour, rows.start + y, cols.start + x, box, sizes[label]))
    return [mark for mark in marks if mark.vividness > 100 or mark.area > (step / 4) ** 2]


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
