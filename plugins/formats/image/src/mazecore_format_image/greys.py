"""Finding what is drawn in a grey too pale to count as wall beside the darkest tone."""

from __future__ import annotations

import numpy as np

from mazecore_format_image.arrays import Array, Box, Mask, grown
from mazecore_format_image.frame import find_frame
from mazecore_format_image.plan import PALE, WALL


def stray_grey(ink: Array, paint: Mask) -> Mask:
    """The grey that is not the blur around a wall or a mark."""
    grey = (ink > PALE) & (ink <= WALL) & ~paint
    return grey & ~grown((ink > 0.7) | paint, 3) if grey.any() else grey


def with_grey_walls(ink: Array, paint: Mask) -> Array | None:
    """The ink with grey as dark as a wall, if the outer wall holds grey and no other walls."""
    grey = stray_grey(ink, paint)
    if not grey.any() or not (frame := find_frame(ink > WALL)):
        return None
    dark, grey = frame.of(ink) > 0.7, frame.of(grey)
    # Walls of a middling grey are half found already, and blur and rescaling lose the rest.
    drawn = frame.of(ink)[~grown(dark | frame.of(paint), 2)]
    drawn = drawn[drawn > PALE]
    if grey.sum() < min(grey.shape) or _within_wall(dark).sum() > 0.05 * len(drawn):
        return None
    return np.where(paint, ink, (ink / np.quantile(drawn, 0.8)).clip(0, 1)).astype(np.float32)


def _within_wall(walls: Mask) -> Mask:
    """What is left without the rows and columns that the outer wall takes up."""
    walls = Box.around(np.outer(walls.mean(axis=1) >= 0.5, walls.mean(axis=0) >= 0.5)).of(walls)
    inside = np.outer(walls.mean(axis=1) < 0.5, walls.mean(axis=0) < 0.5)
    return Box.around(inside).of(walls)[1:-1, 1:-1]
