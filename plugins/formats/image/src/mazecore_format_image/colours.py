"""From colours to ink: how much each pixel is like a wall, and which pixels are paint.

A maze is drawn in two tones. Paint is any other colour: a mark, a route, a button.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from mazecore_format_image.arrays import Array, Mask

HUES = ("red", "yellow", "green", "blue", "purple")
# Where each hue ends on Pillow's colour wheel of 256 steps. Red comes round again at the end.
_HUE_ENDS = (14, 48, 118, 188, 236)
_PAINT = 28  # the least distance in chroma from the two tones


class Tones(NamedTuple):
    """A picture's two main colours, as luma and two chromas (YCbCr), and all of its pixels."""

    dark: Array
    light: Array
    luma: Array
    paint: Array
    """0 for a blend of the two tones, or 1 + the index of its hue in HUES."""
    image: Image

    def shades(self, threshold: int | None) -> tuple[Mask, Mask]:
        """The dark pixels and the light. Paint is neither."""
        light = self.luma >= (threshold or (self.dark[0] + self.light[0]) / 2)
        plain = self.paint == 0
        return ~light & plain, light & plain

    def ink(self, *, dark_walls: bool, threshold: int | None) -> Array:
        """0 for the floor's tone and 1 for the wall's, so that a wall is above one half."""
        wall, floor = (self.dark, self.light) if dark_walls else (self.light, self.dark)
        greys = np.arange(256, dtype=np.float32)
        if threshold is None:
            scale = ((greys - floor[0]) / (wall[0] - floor[0])).clip(0, 1)
        else:
            scale = (greys < threshold) == dark_walls
        ink: Array = scale.astype(np.float32)[self.luma]
        if self.paint.any():
            # Each is a blend of floor, paint and wall, and only the wall's part is ink.
            painted = self.paint > 0
            colours = np.asarray(self.image.convert("YCbCr"))[painted].astype(np.float32)
            hues, shares = self.paint[painted], np.zeros(len(colours), np.float32)
            for hue in np.unique(hues):
                these = colours[hues == hue]
                parts = np.stack([wall - floor, np.median(these, axis=0) - floor])
                shares[hues == hue] = (these - floor) @ np.linalg.pinv(parts)[:, 0]
            ink[painted] = shares.clip(0, 1)
        return ink


def find_tones(image: Image) -> Tones:
    """The tones between which the picture changes most often, and the paint."""
    grey = image.mode == "L"
    pixels = np.asarray(image.convert("YCbCr"))
    luma = np.asarray(image) if grey else np.ascontiguousarray(pixels[..., 0])
    lows, highs = _swings(pixels)
    paint = np.zeros(luma.shape, np.uint8)
    if not len(lows):
        return Tones(np.array([0, 128, 128]), np.array([255, 128, 128]), luma, paint, image)
    # Squaring lets a few walls outweigh much noise. The cap stops a bright route outweighing them.
    weights = np.minimum(((highs - lows) ** 2).sum(axis=1), 128**2)
    dark, light = _middle(lows, weights), _middle(highs, weights)
    if light[0] <= dark[0]:
        light[0] = dark[0] + 1
    off = _distance_from_blends(dark[1:] - 128, light[1:] - 128)
    # Walls in many colours, such as a rainbow, can only be told by their shade.
    ends = np.stack([lows, highs]).astype(np.intp)
    motley = np.average(off[ends[..., 1], ends[..., 2]] > _PAINT, 1, weights).max() > 0.6
    if not grey and not motley and np.ptp(pixels[..., 1:]):
        distance = off[pixels[..., 1], pixels[..., 2]]
        painted = distance > _PAINT
        if painted.any():
            wheel = np.asarray(image.convert("HSV"))[..., 0][painted]
            paint[painted] = np.searchsorted(_HUE_ENDS, wheel) % len(HUES) + 1
    return Tones(dark, light, luma, paint, image)


def _swings(pixels: Array) -> tuple[Array, Array]:
    """The colours at the dark and light end of each rise or fall, along some rows and columns."""
    ends = []
    for lines in (pixels, pixels.swapaxes(0, 1)):
        some = lines[:: len(lines) // 150 + 1].copy()
        some[1::2] = some[1::2, ::-1]  # to and fro, so that the lines join up
        trail = some.reshape(-1, 3)
        trail = trail[np.diff(trail[:, 0].astype(np.int16), prepend=-1) != 0].astype(np.float32)
        slope = np.sign(np.diff(trail[:, 0]))
        turns = trail[np.diff(slope, prepend=0, append=0) != 0]
        ends.append(np.stack([turns[:-1], turns[1:]]))
    one, other = np.concatenate(ends, axis=1)
    rising = one[:, :1] < other[:, :1]
    return np.asarray(np.where(rising, one, other)), np.asarray(np.where(rising, other, one))


def _middle(colours: Array, weights: Array) -> Array:
    """The median luma, and the median chromas of the colours that have about that luma."""

    def median(channel: int, weights: Array) -> int:
        so_far = np.bincount(colours[:, channel].astype(np.uint8), weights).cumsum()
        return int(np.searchsorted(so_far, so_far[-1] / 2))

    luma = median(0, weights)
    alike = weights * (abs(colours[:, 0] - luma) <= 12)
    return np.array([luma, median(1, alike), median(2, alike)], np.float32)


def _distance_from_blends(dark: Array, light: Array) -> Array:
    """For each pair of chromas, how far it is from grey, both tones, and their blends."""
    chromas = np.moveaxis(np.mgrid[-128:128, -128:128], 0, -1).astype(np.float32)
    # Thin lines lose colour to blur, so the true tone may be far stronger than what was measured.
    spans = [(dark, light), (0 * dark, 3 * dark), (0 * light, 3 * light)]
    distances = []
    for start, end in spans:
        along = ((chromas - start) @ (end - start) / max((end - start) @ (end - start), 1)).clip(
            0, 1
        )
        distances.append(np.linalg.norm(chromas - start - along[..., None] * (end - start), axis=2))
    return np.asarray(np.min(distances, axis=0).clip(0, 255), np.uint8)
