"""Telling the inside of a maze of any shape from the page around it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazecore import Position
from mazecore_format_image.arrays import Box, Mask, detail, pieces, typical_run
from mazecore_format_image.frame import drawn_pieces


class Outline(NamedTuple):
    outside: Mask
    entrances: list[Position]
    closed: bool
    """Whether a wall runs nearly all the way round, as it does not round scattered obstacles."""


def find_outline(walls: Mask) -> Outline:
    """The outside is all that a disc, too large for any entrance, can sweep from the edge."""
    labels, sizes = drawn_pieces(walls)
    drawing = (sizes > 0.03 * sizes.max())[labels]  # without captions and specks
    corridor = typical_run(~drawing)
    reach = int(min(4 * corridor, max(walls.shape) / 4)) + 2
    room = pieces(ndimage.distance_transform_edt(~np.pad(drawing, reach + 1)) > reach)[0]
    swept = (ndimage.distance_transform_edt(room != room[0, 0]) <= reach)[
        reach:-reach, reach:-reach
    ]
    outside = swept[1:-1, 1:-1]
    rim = ndimage.binary_dilation(swept)[1:-1, 1:-1] & ~outside

    # Notches in the outer wall are left over as small pieces of floor. The maze is the largest.
    labels, sizes = pieces(~drawing & ~outside)
    if not sizes.any():
        return Outline(outside, [], closed=False)
    doors = rim & (labels == sizes.argmax()) & ~walls
    notches = np.isin(labels, np.unique(labels[rim])) & (sizes < 0.05 * sizes.max())[labels]
    groups = pieces(ndimage.maximum_filter(doors, int(corridor / 2) + 2), diagonal=True)[0]
    entrances = []
    points, owners = np.argwhere(doors), groups[doors]
    for owner in np.unique(owners)[:100]:
        door = points[owners == owner]
        row, col = door[((door - door.mean(axis=0)) ** 2).sum(axis=1).argmin()]
        entrances.append((int(row), int(col)))
    # One obstacle with a hollow in it is no maze, and a few tiles across show no outline.
    breadth = min(Box.around(drawing).of(drawing).shape)
    winding = sizes.max() > 0.2 * (~outside).sum() and breadth > max(2.5 * corridor, 10)
    two_faced = detail(drawing) > 1.8 * detail(~outside)  # an outer wall has an inner face too
    closed = bool(winding and two_faced and doors.sum() < 0.25 * rim.sum())
    return Outline(outside | (notches & ~drawing), sorted(entrances), closed)
