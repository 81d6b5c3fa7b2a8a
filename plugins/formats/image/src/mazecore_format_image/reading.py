"""From a picture to a grid: tones, the walls' shade, the frame, the grid, and then the ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from attrs import evolve
from PIL.Image import Image as Pixels

from mazecore import Backdrop, Grid, Origin, Source
from mazecore.kit.pictures import open_picture
from mazecore_format_image.arrays import Array, Box, Mask, ring
from mazecore_format_image.colours import Tones, find_tones
from mazecore_format_image.drawing import read_own
from mazecore_format_image.ends import Ends, choose_ends
from mazecore_format_image.frame import find_frame
from mazecore_format_image.layout import Layout
from mazecore_format_image.marks import find_marks, unexplained_paint
from mazecore_format_image.sampling import WALL, find_plan, pixel_plan, sized_plan
from mazecore_format_image.shade import judge_shade

if TYPE_CHECKING:
    from mazecore_format_image import Image

# What a robot's map saver writes for occupied, unknown and free.
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254


def read(source: Source, options: Image) -> Grid:
    image, data = open_picture(source)
    if options == type(options)() and (own := read_own(image, data)):
        return own
    tones = find_tones(image)
    if options.threshold is None and _is_occupancy_map(image):
        source.note(
            f"grey {_UNKNOWN} is read as wall, since it is unknown space in a robot's map. "
            f"To walk on it, give --threshold {_UNKNOWN}."
        )
        options = evolve(options, threshold=_UNKNOWN + 1)
    if _is_occupancy_map(image):
        options = evolve(options, wall_shade=options.wall_shade or "dark")
        options = evolve(options, tile_size=options.tile_size or 1, margin=options.margin or "keep")

    ink = tones.ink(dark_walls=_has_dark_walls(source, tones, options), threshold=options.threshold)
    layout = _lay_out(source, ink, options)
    ends = choose_ends(layout, find_marks(tones, ink, layout.step))
    layout = _settle_paint(source, tones, layout, ends, options)
    _note_doubts(source, layout, ends)

    start = None if source.start_given else ends.start
    origin = Origin(
        start=start.source if start else "",
        goals=ends.goals[0].source if ends.goals else "",
        backdrop=Backdrop(data, layout.ys.tolist(), layout.xs.tolist()),
    )
    floor = layout.grid.is_floor
    return layout.grid.replace(
        start=start.position if start and floor(start.position) else None,
        goals=[goal.position for goal in ends.goals if floor(goal.position)],
        origin=origin,
    )


def _is_occupancy_map(image: Pixels) -> bool:
    counts = image.convert("L").histogram()
    known = counts[_OCCUPIED] + counts[_UNKNOWN] + counts[_FREE]
    return bool(counts[_UNKNOWN] and counts[_FREE] and known >= 0.95 * sum(counts))


def _has_dark_walls(source: Source, tones: Tones, options: Image) -> bool:
    if options.wall_shade:
        return options.wall_shade == "dark"
    verdict = judge_shade(*tones.shades(options.threshold))
    if not verdict.sure:
        chosen, other = ("dark", "light") if verdict.dark_walls else ("light", "dark")
        source.note(f"the {chosen} parts are read as walls. If not, give --wall-shade {other}.")
    return verdict.dark_walls


def _lay_out(source: Source, ink: Array, options: Image) -> Layout:
    """The grid within the outer wall, or else the pixels."""
    walls = ink > WALL
    frame = None if options.margin == "keep" or options.tile_size == 1 else find_frame(walls)
    box = frame or Box(0, ink.shape[0], 0, ink.shape[1])
    if not frame and options.margin == "drop" and options.tile_size != 1:
        box = frame = Box.around(walls)
    if options.tile_size is None:
        plan = find_plan(box.of(ink))
    else:
        plan = sized_plan(box.of(ink), options.tile_size) if options.tile_size > 1 else None
    if plan is None and options.tile_size is None:
        source.note(
            "no square grid fits the picture, so it is solved on its pixels, and a step is one "
            "pixel. If it has tiles, give their size with --tile-size."
        )
    if plan and frame and not plan.thin:
        plan = plan.cropped(Box.around(plan.walls))  # a window's edge is too thin to be a tile
    layout = Layout(plan.moved(box)) if plan else Layout(pixel_plan(walls), on_pixels=True)
    open_page = plan is None or (not frame and ring(plan.walls).mean() < 0.5)
    if open_page and options.margin != "keep":
        return _without_outside(source, layout, options)
    return layout


def _without_outside(source: Source, layout: Layout, options: Image) -> Layout:
    """Wall off the page around a maze of any shape, so that no route goes round it."""
    from mazecore_format_image.outside import find_outline

    plan = layout.plan
    if not plan.walls.any():
        return layout
    outline = find_outline(plan.walls)
    if not (outline.closed or options.margin):
        if ring(plan.walls).mean() < 0.1:
            source.note(
                "no outer wall was found, so the space around the drawing is floor. "
                "If it is not, give --margin drop."
            )
        return layout
    if not (layout.on_pixels or options.margin):
        source.note(
            "the space around the drawing is walled off. If it is floor, give --margin keep."
        )
    walled = evolve(plan, walls=plan.walls | outline.outside)
    return evolve(layout, plan=walled, entrances=outline.entrances)


def _settle_paint(
    source: Source, tones: Tones, layout: Layout, ends: Ends, options: Image
) -> Layout:
    """Paint that marks no end is floor, as a painted route is, unless the user says otherwise."""
    if options.paint == "floor" or not tones.paint.any():
        return layout
    chosen = [end for end in (ends.start, *ends.goals) if end]
    paint = unexplained_paint(tones, [end.mark for end in chosen if end.mark])
    plan = layout.plan
    covered: Mask = paint[np.ix_(*map(_middle_pixels, (plan.ys, plan.xs), paint.shape))]
    covered &= ~plan.walls
    if not covered.any():
        return layout
    if options.paint == "wall":
        return evolve(layout, plan=evolve(plan, walls=plan.walls | covered))
    source.note("coloured parts are read as floor. If they are walls, give --paint wall.")
    return layout


def _middle_pixels(cuts: Array, length: int) -> Array:
    return np.asarray(((cuts[:-1] + cuts[1:]) / 2).astype(int).clip(0, length - 1))


def _note_doubts(source: Source, layout: Layout, ends: Ends) -> None:
    if layout.plan.faint:
        source.note("some parts are between wall and floor in shade. Settle it with --threshold.")
    if flags := sorted(set(layout.flags)):
        places = ", ".join(map(str, flags[:4])) + (" and more" if len(flags) > 4 else "")
        source.note(
            f"what is drawn at {places} is neither plain wall nor plain floor, and is read as the "
            "nearer. To follow the picture exactly, give --tile-size 1."
        )
    if ends.doubt and not (source.start_given and source.goals_given):
        source.note(f"{ends.doubt}. Settle it with --start and --goal.")
