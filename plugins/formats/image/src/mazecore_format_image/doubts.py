"""Telling the user where a reading may be wrong, and which option settles it."""

from __future__ import annotations

import numpy as np

from mazecore import Source
from mazecore_format_image.arrays import pieces
from mazecore_format_image.colours import Tones
from mazecore_format_image.ends import End, Ends
from mazecore_format_image.layout import Layout
from mazecore_format_image.marks import unexplained_paint
from mazecore_format_image.plan import middles


def doubt_walls(source: Source, layout: Layout) -> None:
    plan = layout.plan
    if plan.faint:
        source.note("some parts are between wall and floor in shade. Settle it with --threshold.")
    if flags := sorted(set(layout.flags)):
        places = ", ".join(map(str, flags[:4])) + (" and more" if len(flags) > 4 else "")
        source.note(
            f"what is drawn at {places} is neither plain wall nor plain floor, and is read as the "
            "nearer. To follow the picture exactly, give --tile-size 1."
        )
    if plan.thin:
        line, space = np.diff(plan.xs[:3])
        # Tiles of a pixel and a half come out as one pixel and two by turns.
        by_turns = abs(line + space - 3) < 0.1
        if by_turns or 0.38 < line / (line + space) < 0.62:
            size = 1.5 if by_turns else (line + space) / 2
            source.note(
                "the walls are nearly as thick as the corridors, and are read as thin. "
                f"To count steps in tiles, give --tile-size {size:.4g}."
            )


def doubt_paint(source: Source, tones: Tones, layout: Layout, ends: Ends) -> None:
    """Paint that marks no end is read as floor, which is right for a route."""
    if not tones.paint.any():
        return
    marks = [end.mark for end in (ends.start, *ends.goals) if end and end.mark]
    paint, plan = unexplained_paint(tones, marks), layout.plan
    rows, cols = middles(plan.ys, paint.shape[0]), middles(plan.xs, paint.shape[1])
    if (paint[np.ix_(rows.sum(axis=1) // 2, cols.sum(axis=1) // 2)] & ~plan.walls).any():
        source.note("coloured parts are read as floor. If they are walls, give --paint wall.")


def doubt_ends(source: Source, layout: Layout, ends: Ends) -> None:
    if source.start_given and source.goals_given:
        return
    if ends.doubt:
        source.note(f"{ends.doubt}. Settle it with --start and --goal.")
    # With one pixel to a tile nothing was guessed that could have closed a way.
    if (
        ends.start
        and ends.goals
        and layout.step > 1
        and not _are_joined(layout, ends.start, ends.goals)
    ):
        source.note(
            "as it is read, walls part the start from the goal. If the picture shows a way, try "
            "--threshold, --wall-shade or --tile-size 1."
        )


def _are_joined(layout: Layout, start: End, goals: list[End]) -> bool:
    regions = pieces(~layout.plan.walls)[0]
    regions = regions[1::2, 1::2] if layout.plan.thin else regions
    return any(regions[goal.position] == regions[start.position] for goal in goals)
