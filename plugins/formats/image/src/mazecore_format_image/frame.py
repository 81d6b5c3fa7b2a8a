"""Finding the maze on the page: its outer wall, without margin, caption or arrows."""

from __future__ import annotations

import numpy as np

from mazecore_format_image.arrays import Box, Mask, pieces, ring

_MOST_PIECES = 8


def find_frame(walls: Mask) -> Box | None:
    """The box of a rectangular outer wall that holds most of the drawing, if there is one."""
    whole = Box(0, walls.shape[0], 0, walls.shape[1])
    if _walled_sides(walls) >= 3 and not _is_page_border(walls):
        return whole
    # Entrances cut the outer wall into pieces, so the largest are joined until they close.
    labels, sizes = pieces(walls, corners=True)
    largest = [label for label in np.argsort(-sizes)[:_MOST_PIECES] if sizes[label]]
    found, joined = None, np.zeros_like(walls)
    for label in largest:
        piece = labels == label
        if Box.around(piece) == whole and _is_page_border(walls):
            continue
        if found and not _crosses(piece, found):
            continue
        joined |= piece
        found = _trimmed(joined, walls) or found
    if found and _detail(found.of(walls)) >= 0.5 * _detail(walls):
        return found
    return whole if _walled_sides(walls) >= 3 else None


def count_gaps(walls: Mask) -> int:
    """How many openings the outer wall has, where it is most complete."""
    depths = range(min(3, (min(walls.shape) + 1) // 2))
    rings = [ring(walls[d : walls.shape[0] - d, d : walls.shape[1] - d]) for d in depths]
    best = max(rings, key=np.mean)
    return int((best & ~np.roll(best, 1)).sum())


def _walled_sides(walls: Mask) -> int:
    return sum(bool(side.mean() >= 0.6) for side in (walls[0], walls[-1], walls.T[0], walls.T[-1]))


def _is_page_border(walls: Mask) -> bool:
    """Whether the edge is an unbroken line that nothing touches."""
    if not ring(walls).all() or walls.all():
        return False
    return not ring(Box.around(~walls).of(walls)).any()


def _crosses(piece: Mask, box: Box) -> bool:
    """Whether a piece reaches both into a box and out of it."""
    return bool(0 < box.of(piece).sum() < piece.sum())


def _trimmed(joined: Mask, walls: Mask) -> Box | None:
    """The box between the outermost long lines, if it is walled and little sticks out."""
    across, down = joined.sum(axis=1), joined.sum(axis=0)
    box = Box.around(np.outer(across >= 0.45 * across.max(), down >= 0.45 * down.max()))
    inside = box.of(walls)
    # Blur leaves the outermost pixels ragged, so the line within may stand for them.
    sides = max(
        _walled_sides(inside), _walled_sides(inside[1:-1, 1:-1]) if min(inside.shape) > 8 else 0
    )
    closed = sides == 4 or (sides == 3 and ring(inside).mean() > 0.7)
    return (
        box if closed and not inside.all() and box.of(joined).sum() >= 0.9 * joined.sum() else None
    )


def _detail(walls: Mask) -> int:
    """The length of all the edges between wall and floor."""
    padded = np.pad(walls, 1)
    return int((padded[1:] != padded[:-1]).sum() + (padded[:, 1:] != padded[:, :-1]).sum())
