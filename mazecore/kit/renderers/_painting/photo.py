"""The picture that a maze was read from, as the ground to draw its search on."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazecore import Backdrop, Grid, Position
from mazecore.kit.formats._images import reopen_picture
from mazecore.kit.renderers._painting import marks
from mazecore.kit.renderers._painting.shapes import XY, Shape, Style, Tiles
from mazecore.kit.renderers._painting.timeline import FLOOR

_LIKE_FLOOR = 64  # of 255: how far from the floor's colour a pixel may be, and still be shaded


class Photo:
    """It stands in for a `Board`. Only the floor is shaded, so walls stay as they were drawn.

    The backdrop gives upright rows and columns. For a maze at a slant, the grid's frame has
    `line(path)`, from positions to points (y, x) of the picture, and `positions_at(points)`.
    """

    def __init__(self, grid: Grid, backdrop: Backdrop, style: Style) -> None:
        image = reopen_picture(backdrop.data)
        frame = grid.origin.frame
        self._frame = (
            frame if hasattr(frame, "positions_at") else _Upright(backdrop, min(image.size))
        )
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
        self._scale = scale / style.density
        self.tile = pitch * self._scale

        self._pixels = np.asarray(image)
        self._colours = np.array(marks.colours(style.theme), np.uint8)
        points = np.indices((image.height, image.width)).reshape(2, -1).T + 0.5
        places = self._frame.positions_at(points / min(scale, 1))
        floor = np.frombuffer(grid.floor, bool).reshape(grid.rows, grid.cols)
        self._owners, owned = _owners(floor, places.reshape(image.height, image.width, 2))
        self._shadable = owned & self._like_floor(owned, pitch * min(scale, 1))

    def at(self, row: int, col: int) -> XY:
        return self.line([(row, col)])[0]

    def line(self, path: Sequence[Position]) -> list[XY]:
        """The points of a route, along the middle of corridors that are many positions wide."""
        return [complex(x, y) * self._scale for y, x in self._frame.line(path)]

    def shapes(self, codes: NDArray[np.uint8]) -> list[Shape]:
        shown = codes[self._owners]
        shaded = self._shadable & (shown != FLOOR)
        pixels = self._pixels.copy()
        pixels[shaded] = self._colours[shown[shaded]]
        return [Tiles(Image.fromarray(pixels), self.width, self.height)]

    def keys(self, roles: Collection[str]) -> list[marks.Key]:
        return []

    def _like_floor(self, owned: NDArray[np.bool_], pitch: float) -> NDArray[np.bool_]:
        """Whether each pixel has the floor's colour, allowing for a shadow on it."""
        if not owned.any():
            return owned
        pixels = self._pixels.astype(np.float32)
        usual = np.median(pixels[owned], axis=0)
        if getattr(self._frame, "takes_pixels", False):
            side = int(max(pitch, max(owned.shape) / 100, 2))
            for part in _squares(owned.shape, side):
                if owned[part].any():
                    local = np.median(pixels[part][owned[part]], axis=0)
                    pixels[part] *= usual / local.clip(0.3 * usual + 1)
        return np.asarray(np.abs(pixels - usual).max(2) <= _LIKE_FLOOR)


class _Upright(NamedTuple):
    """The frame of a grid that has only a backdrop."""

    backdrop: Backdrop
    lone_pitch: float

    def line(self, path: Sequence[Position]) -> list[tuple[float, float]]:
        return [(self.backdrop.ys[row], self.backdrop.xs[col]) for row, col in path]

    def positions_at(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        ys, xs = self.backdrop.ys, self.backdrop.xs
        pitches = [_pitch(middles) or 2 * self.lone_pitch for middles in (ys, xs)]
        return np.asarray((points - (ys[0], xs[0])) / pitches)


def _pitch(middles: Sequence[float]) -> float:
    return (middles[-1] - middles[0]) / max(len(middles) - 1, 1)


def _squares(shape: tuple[int, ...], side: int) -> Iterator[tuple[slice, slice]]:
    for top, left in product(range(0, shape[0], side), range(0, shape[1], side)):
        yield slice(top, top + side), slice(left, left + side)


def _owners(
    floor: NDArray[np.bool_], places: NDArray[np.float64]
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """For each pixel, the floor position that it belongs to, and whether there is one.

    `places` has each pixel's fractional row and column. Walls may be thinner than corridors, so a
    pixel that is nearest to a wall's middle can still be floor. It belongs to the position on its
    other side.
    """
    last = np.subtract(floor.shape, 1)
    inside = ((places >= -0.5) & (places <= last + 0.5)).all(axis=2)
    places = places.clip(0, last).round(3)
    near = places.round().astype(np.int32)
    far = near + np.sign(places - near).astype(np.int32)
    owners, owned = np.zeros(inside.shape, np.int32), np.zeros_like(inside)
    for rows, cols in product((near, far), repeat=2):
        indices = rows[..., 0] * floor.shape[1] + cols[..., 1]
        claimed = floor.ravel()[indices] & ~owned
        np.copyto(owners, indices, where=claimed)
        owned |= claimed
    return owners, owned & inside
