"""The one visual language of every renderer.

The hues are from the Okabe-Ito palette, made for colour-blind readers, and no meaning rests on
hue alone: each role also has its own mark, shape or lightness.
"""

from __future__ import annotations

import os
from typing import Literal, TextIO, TypeAlias

from attrs import frozen

Colour: TypeAlias = tuple[int, int, int]
Role: TypeAlias = Literal["wall", "floor", "start", "goal", "route", "current", "fringe", "visited"]

MARKS: dict[Role, str] = {
    "wall": "#",
    "floor": " ",
    "start": "S",
    "goal": "G",
    "route": "*",
    "current": "@",
    "fringe": "o",
    "visited": ".",
}


@frozen(kw_only=True)
class Theme:
    """A colour for each role. Visited positions shade from `early` to `late`."""

    paper: Colour
    ink: Colour
    wall: Colour
    floor: Colour
    cost: Colour
    early: Colour
    late: Colour
    fringe: Colour = (240, 228, 66)
    route: Colour = (213, 94, 0)
    start: Colour = (0, 158, 115)
    goal: Colour = (204, 121, 167)
    current: Colour

    def visited(self, order: int, total: int) -> Colour:
        """The shade of the position that was visited `order`th, of `total`."""
        return blend(self.early, self.late, order / max(total - 1, 1))


LIGHT = Theme(
    paper=(255, 255, 255),
    ink=(28, 31, 38),
    wall=(43, 47, 56),
    floor=(250, 250, 247),
    cost=(122, 98, 66),
    early=(214, 234, 248),
    late=(86, 164, 224),
    current=(0, 0, 0),
)
DARK = Theme(
    paper=(20, 22, 27),
    ink=(232, 234, 238),
    wall=(170, 176, 188),
    floor=(30, 33, 40),
    cost=(176, 146, 104),
    early=(30, 58, 86),
    late=(24, 118, 186),
    route=(255, 133, 41),
    current=(255, 255, 255),
)


def blend(a: Colour, b: Colour, share: float) -> Colour:
    """The colour `share` of the way from `a` to `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def wants_colour(out: TextIO) -> bool:
    """Whether this is a terminal whose user has not turned colour off."""
    return out.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
