"""Choosing the start and the goals, from marks and from gaps in the outer wall."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

import numpy as np

from mazecore import Position
from mazecore_format_image.arrays import pieces
from mazecore_format_image.layout import Layout
from mazecore_format_image.marks import Mark

# The pictures that CS50's maze program draws start at red, and aim at this very green.
_CS50_GOAL = (0, 171, 28)


class End(NamedTuple):
    position: Position
    source: str
    mark: Mark | None = None


class Ends(NamedTuple):
    start: End | None
    goals: list[End]
    doubt: str = ""
    """What was guessed, if anything."""


def choose_ends(layout: Layout, marks: list[Mark]) -> Ends:
    """Green is the start and red a goal. Other marks, and then the gaps, stand in for either."""
    gaps = [End(position, "border gaps") for position in layout.gaps]
    inside = _placed(layout, marks)
    greens, reds = _boldest(inside, "green"), _boldest(inside, "red")
    if len(greens) == 1 and reds:
        return _green_and_red(layout, greens[0], reds)
    spots = (
        greens
        + reds
        + [end for hue in ("blue", "purple", "yellow") for end in _boldest(inside, hue)]
    )
    if len(spots + gaps + (plain := _boldest(inside, "plain"))) == 2:
        spots += plain
    if len(gaps) == 1 and layout.centre and all(_is_at(layout, spot, gaps) for spot in spots):
        doubt = "the maze is round and has one gap, so its centre is the goal"
        return Ends(gaps[0], [End(layout.centre, "convention")], doubt)
    if len(gaps) == 2:
        # Arrows and words beside the gaps can still say which is the way in.
        first, last = (_hues_near(layout, gap, marks) for gap in gaps)
        if ("green" in last and "green" not in first) or ("red" in first and "red" not in last):
            gaps.reverse()
        stray = [end for end in spots if not _is_at(layout, end, gaps)]
        if len(spots) != 2 or not stray:
            doubt = "the coloured marks are unclear, so the gaps are the start and the goal"
            unused = {"green", "red"} & {mark.hue for mark in marks} - first - last
            return Ends(gaps[0], gaps[1:], doubt if stray or unused else layout.gap_doubt)
    if len(gaps) == 1 and len(spots) <= 1 and not (spots and _is_at(layout, spots[0], gaps)):
        start, *goals = [*spots, *gaps] if greens else [*gaps, *spots]
        return Ends(
            start, goals, "" if goals else "the one gap is the start, and no goal is marked"
        )
    if len(spots) == 2:
        start, goal = sorted(spots, key=lambda end: (end not in greens, end in reds, end.position))
        return Ends(
            start, [goal], f"of two marks, the one at {start.position} is taken as the start"
        )
    if len(greens) == 1:
        return Ends(greens[0], [], "green is the start, and no red mark gives a goal")
    if len(gaps) > 2 or spots:
        found = f"{len(gaps)} gaps in the border and {len(spots)} marks"
        return Ends(None, reds, f"{found} do not say where to start")
    return Ends(None, [])


def are_joined(layout: Layout, ends: Ends) -> bool:
    """False if walls part the start from the goals, where they may have been misread."""
    if not (ends.start and ends.goals and layout.step > 1):
        return True
    regions = pieces(~layout.plan.walls)[0]
    regions = regions[1::2, 1::2] if layout.plan.thin else regions
    return any(regions[goal.position] == regions[ends.start.position] for goal in ends.goals)


def _green_and_red(layout: Layout, green: End, reds: list[End]) -> Ends:
    if green.mark and dist(green.mark.rgb, _CS50_GOAL) < 12 and len(reds) == 1:
        return Ends(
            reds[0], [green], "the colours are CS50's, so red is the start and green the goal"
        )
    gaps = [End(position, "border gaps") for position in layout.gaps]
    unmarked = [gap for gap in gaps if not _is_at(layout, gap, [green, *reds])]
    if len(gaps) == 2 and len(unmarked) == 1 and _is_at(layout, green, gaps):
        way_out, red = unmarked[0].position, reds[0].position
        if way_out in layout.flags:
            return Ends(green, unmarked, f"the flag is the goal, and not the red mark at {red}")
        return Ends(green, reds, f"the red mark is the goal, and not the gap at {way_out}")
    if len(reds) > 1:
        return Ends(green, reds, f"each of the {len(reds)} red positions is a goal")
    for end in (green, *reds):
        if end.mark and layout.is_larger_than_a_position(end.mark.box):
            return Ends(
                green, reds, f"the large {end.mark.hue} mark is taken to be at {end.position}"
            )
    return Ends(green, reds)


def _placed(layout: Layout, marks: list[Mark]) -> list[End]:
    ends = [(layout.position_at(mark.y, mark.x), mark) for mark in marks]
    return [End(position, "marks", mark) for position, mark in ends if position]


def _boldest(ends: list[End], hue: str) -> list[End]:
    """The marks of a hue, without paler ones, which show where a search has been."""
    marked = [(end, end.mark.vividness) for end in ends if end.mark and end.mark.hue == hue]
    most = np.max([vividness for _, vividness in marked], initial=0)
    return list({end.position: end for end, vivid in marked if vivid >= 0.7 * most}.values())


def _is_at(layout: Layout, end: End, others: list[End]) -> bool:
    here = layout.middle_of(end.position)
    return any(dist(here, layout.middle_of(o.position)) <= 1.2 * layout.step for o in others)


def _hues_near(layout: Layout, gap: End, marks: list[Mark]) -> set[str]:
    here = layout.middle_of(gap.position)
    return {mark.hue for mark in marks if dist(here, (mark.y, mark.x)) <= 3.5 * layout.step}
