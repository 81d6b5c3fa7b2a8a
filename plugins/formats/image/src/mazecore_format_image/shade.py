"""Are the walls the dark tone or the light one? They are the tone that encloses the maze."""

from __future__ import annotations

from typing import NamedTuple

from mazecore_format_image.arrays import Box, Mask, corners, detail, pieces, ring, typical_run
from mazecore_format_image.frame import count_gaps, find_frame


class Verdict(NamedTuple):
    dark_walls: bool
    sure: bool


def judge_shade(dark: Mask, light: Mask) -> Verdict:
    """Walls are dark, unless the shapes say otherwise."""
    if not (dark.any() and light.any()):
        return Verdict(dark_walls=True, sure=True)
    if ring(dark).sum() > ring(light).sum():
        return _within_dark(dark, light)
    return _within_light(dark, light)


def _within_dark(dark: Mask, light: Mask) -> Verdict:
    """Is the dark edge of the picture the outer wall, or a page with light walls on it?"""
    if _is_thin(light, dark):
        return Verdict(dark_walls=False, sure=False)
    no_room_for_a_page = ring(light).any() and corners(dark).all() and dark.mean() < 0.6
    frame = None if no_room_for_a_page else _outer_wall(light)
    if frame is None:
        return Verdict(dark_walls=True, sure=True)
    # A corridor that runs nearly all the way round, just inside the wall, makes a frame too.
    corridor = _is_one_wall_deep(frame, light)
    return Verdict(dark_walls=corridor, sure=corridor and bool(ring(light).any()))


def _within_light(dark: Mask, light: Mask) -> Verdict:
    """Is the light edge of the picture a page, or the outer wall?"""
    if _is_thin(dark, light):
        return Verdict(dark_walls=True, sure=True)
    if frame := _outer_wall(dark):
        corridor = _is_one_wall_deep(frame, dark)
        # A maze with marks needs no gaps, so then the gaps are walls across a corridor.
        marked = frame.of(~dark & ~light).any() and count_gaps(frame.of(~light)) > 0
        return Verdict(not (corridor and (ring(dark).any() or marked)), sure=not corridor)
    if (frame := find_frame(dark)) and not _is_one_wall_deep(frame, dark) and not ring(dark).any():
        return Verdict(dark_walls=True, sure=True)
    # Obstacles lie apart. A dark part that winds about all in one piece is more like a floor.
    sizes = pieces(~light)[1]
    if sizes.max() < 0.45 * sizes.sum() and not _is_thin(light, dark):
        return Verdict(dark_walls=True, sure=True)
    # A block or two have little more edge than the box around them, and the page has more room.
    if detail(dark) < 3 * sum(Box.around(dark).of(dark).shape) and dark.mean() < 0.3:
        return Verdict(dark_walls=True, sure=False)
    if ring(light).mean() < 0.85:
        light_walls = _is_thin(light, dark) or _outer_wall(light) is not None
        return Verdict(dark_walls=not light_walls, sure=not light_walls)
    one_floor = sizes.max() > 0.9 * sizes.sum() and Box.around(dark).of(dark).mean() > 0.3
    winding = typical_run(dark) < min(dark.shape) / 5
    return Verdict(dark_walls=not (_is_thin(light, dark) or (one_floor and winding)), sure=False)


def _is_one_wall_deep(box: Box, tone: Mask) -> bool:
    """Whether a box is as far from every edge of the picture as its tone's lines are thick."""
    depths = box.top, box.left, len(tone) - box.bottom, len(tone.T) - box.right
    even = max(depths) - min(depths) <= 1 + 0.1 * max(depths)
    return even and 0 < max(depths) <= 1.3 * typical_run(tone)


def _is_thin(lines: Mask, space: Mask) -> bool:
    sparse = Box.around(lines).of(lines).mean() < 0.4
    return bool(sparse and 2 * typical_run(lines) < typical_run(space))


def _outer_wall(walls: Mask) -> Box | None:
    """The frame that a tone makes, if it has no more gaps than a way in and a way out."""
    box = find_frame(walls)
    return box if box and box.of(walls).mean() < 0.8 and count_gaps(box.of(walls)) <= 2 else None
