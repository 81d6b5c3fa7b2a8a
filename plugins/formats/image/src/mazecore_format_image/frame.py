"""Finding the maze on the page: its outer wall, without margin, caption or arrows."""

from __future__ import annotations

import numpy as np

from mazecore_format_image.arrays import (
    Array,
    Box,
    Mask,
    corners,
    detail,
    pieces,
    ring,
    typical_run,
)

_MOST_PIECES = 8
_WALLED = 0.6  # the share of a side that makes it a wall with gaps


def find_frame(walls: Mask) -> Box | None:
    """The box of a rectangular outer wall that holds much of the drawing, if there is one."""
    whole = Box.whole(walls)
    # One side may be cropped off.
    walled = _side_shares(walls)[1] >= _WALLED
    if walled and not _is_page_border(walls, walls) and corners(walls).all():
        return whole
    # Entrances cut the outer wall into pieces, so the largest are joined while that closes it.
    labels, sizes = drawn_pieces(walls)
    found, best, joined = None, 0.0, np.zeros_like(walls)
    for label in np.argsort(-sizes)[:_MOST_PIECES]:
        if sizes[label] > 0.01 * sizes.max():
            joined |= labels == label
            box = _trimmed(walls, Box.around(joined))
            holds_it = box.of(joined).sum() >= 0.85 * joined.sum()
            # Half of a maze can be better closed than the whole, so a large piece gets leeway.
            leeway = 0.15 if sizes[label] > 0.25 * sizes.max() else 0.03
            if holds_it and (closed := _closedness(box.of(walls))) > max(best - leeway, 0):
                found, best = box, closed
    if found and share_of_drawing(walls, found) >= 0.3:
        return found
    return whole if walled else None


def drawn_pieces(walls: Mask) -> tuple[Array, Array]:
    """The connected pieces of wall and their sizes, that of a border round the page being 0."""
    labels, sizes = pieces(walls, diagonal=True)
    box = Box.around(walls)
    corner = labels[box.top, box.left]
    if corner and _is_page_border(box.of(labels) == corner, box.of(walls)):
        sizes[corner] = 0
    return labels, sizes


def share_of_drawing(walls: Mask, box: Box) -> float:
    """How much of the picture's detail lies in a box."""
    drawing = Box.around(~walls).of(walls) if _is_page_border(walls, walls) else walls
    return detail(box.of(walls)) / max(detail(drawing), 1)


def count_gaps(walls: Mask) -> int:
    """How many openings the outer wall has, taking each side where it is most complete."""
    sides = walls[:3], walls.T[::-1][:3], walls[::-1, ::-1][:3], walls.T[:3, ::-1]
    edge = np.concatenate([max(lines, key=np.mean)[1:-1] for lines in sides])
    return int((edge & ~np.roll(edge, 1)).sum())


def _side_shares(walls: Mask) -> list[float]:
    """How much of each side is wall, from the least to the most."""
    return sorted(float(side.mean()) for side in (walls[0], walls[-1], walls.T[0], walls.T[-1]))


def _is_page_border(line: Mask, walls: Mask) -> bool:
    """Whether a line runs unbroken round the edge, at no corridor's width from a drawing."""
    if not ring(line).all() or walls.all():
        return False
    within = Box.around(~line).of(walls)
    if ring(within).any() or not within.any():
        return False
    drawing = Box.around(within)
    return abs(min(drawing.top, drawing.left) / typical_run(~drawing.of(within)) - 1) > 0.25


def _trimmed(walls: Mask, box: Box) -> Box:
    """The part of a box between its outermost long lines, without arrows that stick out."""
    across, down = box.of(walls).sum(axis=1), box.of(walls).sum(axis=0)
    part = Box.around(np.outer(across >= 0.5 * across.max(), down >= 0.5 * down.max()))
    return Box(
        box.top + part.top, box.top + part.bottom, box.left + part.left, box.left + part.right
    )


def _closedness(walls: Mask) -> float:
    """The share of the edge that is wall, or 0 if that makes no frame."""
    # Blur leaves the outermost pixels ragged, so those just within may stand for them.
    within = walls[1:-1, 1:-1] if min(walls.shape) > 8 else walls
    shares = np.maximum(_side_shares(walls), _side_shares(within))
    # A heap of blocks has much wall on its edge too, but little more there than within.
    is_heap = walls.all() or (walls.mean() > 0.7 and shares.mean() < 0.9)
    is_frame = shares[1] >= _WALLED and shares.mean() > 0.7 and not is_heap
    return float(shares.mean()) if is_frame else 0
