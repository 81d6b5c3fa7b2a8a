"""The picture that a maze was read from, as the ground to draw its search on."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from io import BytesIO
from itertools import product
from warnings import catch_warnings, simplefilter

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazecore import Backdrop, Grid
from mazecore.kit.renderers._painting import marks
from mazecore.kit.renderers._painting.shapes import XY, Shape, Style, Tiles
from mazecore.kit.renderers._painting.timeline import FLOOR

_LIKE_FLOOR = 64  # of 255: how far from the floor's colour a pixel may be, and still be shaded


class Photo:
    """It stands in for a `Board`. Only the floor is shaded, so walls stay as they were drawn."""

    def __init__(self, grid: Grid, backdrop: Backdrop, style: Style) -> None:
        with catch_warnings():  # the reader has passed its size already
            simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(BytesIO(backdrop.data)).convert("RGB")
        fit = min(style.width / image.width, style.height / image.height) * style.density
        pitch = max(_pitch(backdrop.xs), _pitch(backdrop.ys)) or min(image.size)
        # Enlarged by a whole number, or left alone, a picture stays sharp.
        times = max(int(min(fit, 48 * style.density / pitch)), 1)
        scale = min(times, fit * style.stretch)
        if scale < 1:
            size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
            image = image.resize(size, Image.Resampling.BOX)
        else:
            scale = int(scale)
        self.width = image.width * max(scale, 1) / style.density
        self.height = image.height * max(scale, 1) / style.density
        self.tile = pitch * scale / style.density
        self._ys = np.asarray(backdrop.ys) * scale / style.density
        self._xs = np.asarray(backdrop.xs) * scale / style.density

        self._pixels = np.asarray(image)
        self._colours = np.array(marks.colours(style.theme), np.uint8)
        shrunk = min(scale, 1)
        ys, xs = np.asarray(backdrop.ys) * shrunk, np.asarray(backdrop.xs) * shrunk
        floor = np.frombuffer(grid.floor, bool).reshape(grid.rows, grid.cols)
        self._owners, owned = _owners(floor, ys, xs, image.size)
        self._shadable = owned & self._like_floor(floor, ys, xs)

    def at(self, row: int, col: int) -> XY:
        return complex(self._xs[col], self._ys[row])

    def shapes(self, codes: NDArray[np.uint8]) -> list[Shape]:
        shown = codes[self._owners]
        shaded = self._shadable & (shown != FLOOR)
        pixels = self._pixels.copy()
        pixels[shaded] = self._colours[shown[shaded]]
        return [Tiles(Image.fromarray(pixels), self.width, self.height)]

    def keys(self, roles: Collection[str]) -> list[marks.Key]:
        return []

    def _like_floor(
        self, floor: NDArray[np.bool_], ys: NDArray[np.float64], xs: NDArray[np.float64]
    ) -> NDArray[np.bool_]:
        middles = self._pixels.take(ys.astype(int), 0, mode="clip")
        middles = middles.take(xs.astype(int), 1, mode="clip")[floor]
        usual = np.median(middles, 0) if len(middles) else np.zeros(3)
        difference = np.abs(self._pixels - usual.astype(np.int16)).max(2)
        return np.asarray(difference <= _LIKE_FLOOR)


def _pitch(middles: Sequence[float]) -> float:
    return (middles[-1] - middles[0]) / max(len(middles) - 1, 1)


def _owners(
    floor: NDArray[np.bool_],
    ys: NDArray[np.float64],
    xs: NDArray[np.float64],
    size: tuple[int, int],
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """For each pixel, the floor position that it belongs to, and whether there is one.

    Walls may be thinner than corridors, so a pixel that is nearest to a wall's middle can still
    be floor. It belongs to the position on its other side.
    """
    (rows, in_rows), (cols, in_cols) = _either_side(ys, size[1]), _either_side(xs, size[0])
    owners = np.zeros((size[1], size[0]), np.int32)
    owned = np.zeros(owners.shape, bool)
    for row, col in product(rows, cols):
        indices = row[:, None] * floor.shape[1] + col
        claimed = floor.ravel()[indices] & ~owned
        np.copyto(owners, indices, where=claimed)
        owned |= claimed
    return owners, owned & in_rows[:, None] & in_cols


def _either_side(
    middles: NDArray[np.float64], pixels: int
) -> tuple[list[NDArray[np.int32]], NDArray[np.bool_]]:
    """The nearer and the farther middle around each pixel, and whether it is inside the maze."""
    along = np.arange(pixels) + 0.5
    between = np.interp(along, middles, np.arange(len(middles)))
    near = between.round()
    far = near + np.sign(between - near)
    reach = _pitch(middles.tolist()) / 2 or pixels
    inside = (middles[0] - reach <= along) & (along <= middles[-1] + reach)
    return [near.astype(np.int32), far.astype(np.int32)], inside
