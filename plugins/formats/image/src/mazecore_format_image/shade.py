"""Are the walls the dark tone or the light one?"""

from __future__ import annotations

from typing import NamedTuple

from mazecore_format_image.arrays import Box, Mask, pieces, ring, typical_run
from mazecore_format_image.frame import count_gaps, find_frame


class Verdict(NamedTuple):
    dark_walls: bool
    sure: bool


def judge_shade(dark: Mask, light: Mask) -> Verdict:
    """Walls are dark, unless the light tone is what encloses the maze."""
    if not (dark.any() and light.any()):
        return Verdict(dark_walls=True, sure=True)
    dark_edge, light_edge = ring(dark).mean(), ring(light).mean()
    if dark_edge > light_edge:
        # Is the dark edge the outer wall, or a page on which light walls are drawn?
        if _is_thin(light, dark):
            return Verdict(
                dark_walls=count_gaps(dark) == 2 and not _is_outer_wall(light), sure=False
            )
        if not (_has_margin(light) and _is_outer_wall(light)):
            return Verdict(dark_walls=True, sure=True)
        # A corridor that runs all the way round, inside a wall as thick as itself, looks the same.
        box = Box.around(light)
        one_wall_deep = max(box.top, box.left) <= 1.2 * typical_run(light) <= 3 * max(box.top, 1)
        return Verdict(dark_walls=one_wall_deep, sure=False)
    # Is the light edge a page, or the outer wall?
    if _is_outer_wall(dark):
        return Verdict(dark_walls=True, sure=_has_margin(dark))
    if _is_thin(dark, light):
        return Verdict(dark_walls=True, sure=True)
    sizes = pieces(dark)[1]
    one_floor = sizes.max() > 0.9 * sizes.sum() and Box.around(dark).of(dark).mean() > 0.3
    light_walls = _is_thin(light, dark) or (light_edge > 0.7 and one_floor)
    return Verdict(dark_walls=not light_walls, sure=not light_walls and light_edge < 0.7)


def _has_margin(drawing: Mask) -> bool:
    return not ring(drawing).any()


def _is_thin(lines: Mask, space: Mask) -> bool:
    box = Box.around(lines)
    return bool(box.of(lines).mean() < 0.4 and 2 * typical_run(lines) < typical_run(space))


def _is_outer_wall(walls: Mask) -> bool:
    """Whether it makes a frame with no more gaps than a way in and a way out."""
    box = find_frame(walls)
    return box is not None and box.of(walls).mean() < 0.8 and count_gaps(box.of(walls)) <= 2
