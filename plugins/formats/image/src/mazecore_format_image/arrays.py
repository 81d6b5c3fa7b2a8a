"""The words and small array operations that the other modules share."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

LUMA = np.array([0.299, 0.587, 0.114], np.float32)
"""How much red, green and blue each add to a grey."""


class Box(NamedTuple):
    """A rectangle of pixels. `bottom` and `right` are just past it."""

    top: int
    bottom: int
    left: int
    right: int

    @staticmethod
    def around(mask: Mask) -> Box:
        """The smallest box that holds all that is set; the whole if nothing is."""
        rows, cols = np.asarray(mask.any(axis=1)), np.asarray(mask.any(axis=0))
        return Box(
            int(rows.argmax()),
            len(rows) - int(rows[::-1].argmax()),
            int(cols.argmax()),
            len(cols) - int(cols[::-1].argmax()),
        )

    @staticmethod
    def whole(pixels: Array) -> Box:
        return Box(0, pixels.shape[0], 0, pixels.shape[1])

    @property
    def longest(self) -> int:
        return max(self.bottom - self.top, self.right - self.left)

    def moved(self, down: int, across: int) -> Box:
        return Box(self.top + down, self.bottom + down, self.left + across, self.right + across)

    def of(self, pixels: Array) -> Array:
        return pixels[self.top : self.bottom, self.left : self.right]


def positions_in(mask: Mask) -> list[tuple[int, int]]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def ring(pixels: Array) -> Array:
    """The outermost pixels, clockwise."""
    return np.concatenate([pixels[0], pixels[1:, -1], pixels[-1, -2::-1], pixels[-2:0:-1, 0]])


def corners(pixels: Array) -> Array:
    return pixels[[0, 0, -1, -1], [0, -1, 0, -1]]


def pieces(mask: Mask, *, diagonal: bool = False) -> tuple[Array, Array]:
    """A number from 1 for each connected piece, and the size of each; that of 0 is 0."""
    from scipy import ndimage

    labels, count = ndimage.label(mask, np.ones((3, 3)) if diagonal else None)
    return labels, np.bincount(labels[mask], minlength=count + 1)


def squares(mask: Mask) -> Mask:
    """Where a square of two by two is all set."""
    return mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1]


def changes(pixels: Array) -> Array:
    """The rows that differ from the row above."""
    return 1 + np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1))


def grown(mask: Mask, reach: int) -> Mask:
    """All that is within some pixels of what is set."""
    wider = mask.copy()
    for lines in (wider, wider.T):
        for _ in range(reach):
            lines[1:] |= lines[:-1]
            lines[:-1] |= lines[1:]
    return wider


def typical_run(mask: Mask) -> float:
    """How wide its strokes or corridors are: the lower third of its runs, across and down."""
    lengths = []
    for lines in (mask, mask.T):
        some = lines[:: len(lines) // 300 + 1]
        line, at = np.nonzero(some[:, 1:] != some[:, :-1])
        begins = some[line[:-1], at[:-1] + 1] & (line[1:] == line[:-1])
        lengths.append(np.diff(at)[begins])
    every = np.concatenate(lengths)
    return float(np.quantile(every, 1 / 3)) if every.size else float(max(mask.shape))


def detail(mask: Mask) -> int:
    """The length of all the edges between what is set and what is not."""
    padded = np.pad(mask, 1)
    return int((padded[1:] != padded[:-1]).sum() + (padded[:, 1:] != padded[:, :-1]).sum())


def carried(matrix: Array, points: Array) -> Array:
    """Points (y, x) after a perspective transformation."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])


def resampled(line: Array, gap: float) -> Array:
    """Points evenly along a line, at most `gap` apart, with both of its ends."""
    so_far = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    along = np.linspace(0, so_far[-1], int(so_far[-1] / gap) + 2)
    return np.stack([np.interp(along, so_far, values) for values in line.T], axis=1)


def pooled(mask: Mask, size: int) -> Mask:
    """For each square of `size` pixels, whether any of it is set."""
    rows = np.logical_or.reduceat(mask, np.arange(0, mask.shape[0], size), axis=0)
    return np.logical_or.reduceat(rows, np.arange(0, mask.shape[1], size), axis=1)
