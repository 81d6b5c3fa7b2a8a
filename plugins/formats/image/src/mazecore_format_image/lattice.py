"""Finding the spacing of a grid along one axis.

On a grid, every wall begins at the same point of a repeating pattern, and ends at another.
The Fourier transform of where walls begin and end shows the pitch of that pattern, even if
it is no whole number of pixels.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mazecore_format_image.arrays import Array, Mask

# How well the edges must agree on a pitch, from 0 to 1, for it to be worth trying.
_AGREEMENT = 0.62
_MOST_PITCHES = 4


class Lattice(NamedTuple):
    """Lines of some width, one of them with its middle at `phase`, all `pitch` pixels apart."""

    pitch: float
    phase: float
    width: float

    @property
    def is_even(self) -> bool:
        """Whether the lines are as wide as the spaces, so that both are tiles."""
        return abs(self.width - self.pitch / 2) <= max(
            0.05 * self.pitch, min(0.08 * self.pitch, 0.6)
        )

    @property
    def has_lines(self) -> bool:
        """Whether there is room for both a line and a cell."""
        return 0.5 <= self.width <= min(self.pitch - 0.9, 0.75 * self.pitch)

    def tile_cuts(self, length: int) -> Array:
        """Where tiles meet. A part of a tile at either end counts if it is over a half."""
        if self.is_even:
            return even_cuts(self.pitch / 2, self.phase - self.pitch / 4, length)
        # Where walls begin and end at the same points, blur can make a line of almost any pitch.
        shift = self.pitch / 2 if self.width > self.pitch / 2 else 0
        return even_cuts(self.pitch, self.phase + shift, length)

    def cell_cuts(self, length: int) -> Array:
        """Where lines and cells meet, from the start of a line to the end of one."""
        space = self.pitch - self.width
        steps = np.arange(-2, length / self.pitch + 2)
        starts = self.phase % self.pitch + self.width / 2 + self.pitch * steps
        starts = starts[(starts > -0.4 * space) & (starts + 0.6 * space < length)]
        if not len(starts):
            return starts
        inner = np.stack([starts, starts + space], axis=1).ravel()
        return np.concatenate([[inner[0] - self.width], inner, [inner[-1] + self.width]])


def even_cuts(size: float, phase: float, length: int) -> Array:
    """Where tiles of one size meet, one of those places being `phase`."""
    first = (phase + size / 2) % size - size / 2
    count = max(1, round((length - first) / size))
    return first + size * np.arange(count + 1)


def find_lattices(walls: Mask) -> list[Lattice]:
    """The lattices that the columns may lie on, the coarsest first."""
    length = walls.shape[1]
    begins = np.append(0, (walls[:, 1:] & ~walls[:, :-1]).sum(axis=0))
    ends = np.append(0, (walls[:, :-1] & ~walls[:, 1:]).sum(axis=0))
    if not (begins.any() and ends.any()):
        return []
    size = 1 << (16 * length).bit_length()
    waves = [np.fft.rfft(edges / edges.sum(), size) for edges in (begins, ends)]
    agreement = np.append((abs(waves[0]) + abs(waves[1])) / 2, 0)
    middle = agreement[1:-1]
    peaks = 1 + np.flatnonzero((middle >= agreement[:-2]) & (middle > agreement[2:]))
    peaks = peaks[(agreement[peaks] >= _AGREEMENT) & (peaks * length >= 1.5 * size)]
    # A handful of edges agree fairly well on many a pitch, by chance.
    near_best = 0.8 if np.count_nonzero(begins + ends) > 10 else 0.94
    peaks = peaks[agreement[peaks] >= near_best * agreement[peaks].max(initial=0)]
    lattices = []
    for peak in peaks[:_MOST_PITCHES]:
        pitch = size / peak
        begin, end = (-np.angle(wave[peak]) / (2 * np.pi) * pitch for wave in waves)
        width = (end - begin) % pitch
        lattices.append(Lattice(float(pitch), float(begin + width / 2), float(width)))
    return lattices


def uneven_cuts(walls: Mask, corridor: float, wall: float) -> Array:
    """Where rows of cells meet the lines between them, each line found by the walls along it."""
    from scipy import ndimage

    pitch = corridor + wall
    level = ndimage.minimum_filter1d(walls, int(pitch / 2) + 1, axis=1).sum(axis=1, dtype=float)
    level = ndimage.gaussian_filter1d(level, max(pitch / 10, wall / 2), mode="constant")
    is_peak = level > np.append(0, level[:-1])
    is_peak &= level == ndimage.maximum_filter1d(level, int(pitch) | 1)
    lines = np.flatnonzero(is_peak & (level > 0.1 * np.sqrt(pitch))) + 0.5
    if len(lines) < 3:
        return np.array([])
    # A line with no wall on it leaves a double space.
    numbers = np.append(0, np.rint(np.diff(lines) / np.median(np.diff(lines))).clip(1).cumsum())
    lines = np.interp(np.arange(numbers[-1] + 1), numbers, lines)
    return np.asarray(np.add.outer(lines, (-wall / 2, wall / 2)).ravel())
