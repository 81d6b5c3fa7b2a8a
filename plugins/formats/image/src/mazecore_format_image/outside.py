"""Telling the inside of a maze of any shape from the page around it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazecore import Position
from mazecore_format_image.arrays import Mask, pieces, typical_run


class Outline(NamedTuple):
    outside: Mask
    entrances: list[Position]
    closed: bool
    """Whether a wall runs nearly all the way round, as it does not round scattered obstacles."""


def find_outline(walls: Mask) -> Outline:
    """The outside is all that a square, too large for any entrance, can sweep from the edge."""
    labels, sizes = pieces(walls, corners=True)
    drawing = (sizes > 0.03 * sizes.max())[labels]  # without captions and specks
    corridor = min(typical_run(~drawing), min(walls.shape) / 4)
    reach = int(1.5 * corridor) + 1
    padded = np.pad(drawing, reach + 1)
    room = pieces(~ndimage.maximum_filter(padded, 2 * reach + 1))[0]
    swept = ndimage.maximum_filter(room == room[0, 0], 2 * reach + 1)[reach:-reach, reach:-reach]
    outside = swept[1:-1, 1:-1]
    rim = ndimage.binary_dilation(swept)[1:-1, 1:-1] & ~outside

    # Notches in the outer wall are left over as small pieces of floor. The maze is the largest.
    labels, sizes = pieces(~drawing & ~outside)
    if not sizes.any():
        return Outline(outside, [], closed=False)
    doors = rim & (labels == sizes.argmax()) & ~walls
    notches = np.isin(labels, np.unique(labels[rim])) & (sizes < 0.05 * sizes.max())[labels]
    groups = pieces(ndimage.maximum_filter(doors, int(corridor / 2) + 2), corners=True)[0]
    entrances = []
    points, owners = np.argwhere(doors), groups[doors]
    for owner in np.unique(owners)[:100]:
        door = points[owners == owner]
        row, col = door[((door - door.mean(axis=0)) ** 2).sum(axis=1).argmin()]
        entrances.append((int(row), int(col)))
    closed = bool(doors.sum() < 0.25 * rim.sum())
    return Outline(outside | (notches & ~drawing), sorted(entrances), closed)
