"""From a picture to a grid: tones, the walls' shade, the frame, the grid, and then the ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from attrs import evolve
from PIL.Image import Image as Pixels

from mazecore import Backdrop, Grid, Origin, Source
from mazecore.kit.pictures import open_picture
from mazecore_format_image.arrays import Array, Box, pieces, ring
from mazecore_format_image.colours import Tones, find_tones
from mazecore_format_image.drawing import read_own
from mazecore_format_image.ends import End, Ends, choose_ends
from mazecore_format_image.fitting import find_plan, sized_plan
from mazecore_format_image.frame import find_frame, share_of_drawing
from mazecore_format_image.layout import Layout
from mazecore_format_image.marks import find_marks, painted_walls, unexplained_paint
from mazecore_format_image.plan import WALL, middles, pixel_plan
from mazecore_format_image.shade import judge_shade

if TYPE_CHECKING:
    from mazecore_format_image import Image

# What a robot's map saver writes for occupied, unknown and free.
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254


def read(source: Source, options: Image) -> Grid:
    image, data = open_picture(source)
    if options == type(options)(picture_type=options.picture_type) and (
        own := read_own(image, data)
    ):
        return own
    tones = find_tones(image)
    if _is_occupancy_map(image):
        options = _for_occupancy_map(source, options)
    ink = tones.ink(dark_walls=_has_dark_walls(source, tones, options), threshold=options.threshold)
    if options.paint == "wall":
        ink[painted_walls(tones, ink)] = 1
    layout = _lay_out(source, ink, options)
    if (
        options.paint is None
        and not layout.plan.walls.any()
        and (paint := painted_walls(tones, ink)).any()
    ):
        source.note("coloured parts are read as walls. If they are floor, give --paint floor.")
        ink[paint] = 1
        layout = _lay_out(source, ink, options)
    marks = find_marks(tones, ink, layout.step)
    ends = choose_ends(layout, [m for m in marks if not options.paint or m.hue in ("green", "red")])
    if options.paint is None and _is_floor_painted(tones, layout, ends):
        source.note("coloured parts are read as floor. If they are walls, give --paint wall.")
    _note_doubts(source, layout, ends)

    start = None if source.start_given else ends.start
    origin = Origin(
        start=start.source if start else "",
        goals=ends.goals[0].source if ends.goals else "",
        backdrop=Backdrop(data, layout.ys.tolist(), layout.xs.tolist()),
    )
    goals = [goal.position for goal in ends.goals]
    return layout.grid.replace(start=start.position if start else None, goals=goals, origin=origin)


def _is_occupancy_map(image: Pixels) -> bool:
    counts = np.array(image.convert("L").histogram()) / (image.width * image.height)
    occupied, unknown, free = counts[[_OCCUPIED, _UNKNOWN, _FREE]]
    return bool(unknown > 0 and free > 0.02 and occupied + unknown + free > 0.97)


def _for_occupancy_map(source: Source, options: Image) -> Image:
    """A map is read as it stands, pixel by pixel."""
    if options.threshold is None:
        source.note(
            f"grey {_UNKNOWN} is read as wall, since it is unknown space in a robot's map. "
            f"To walk on it, give --threshold {_UNKNOWN}."
        )
    return evolve(
        options,
        threshold=options.threshold or _UNKNOWN + 1,
        wall_shade=options.wall_shade or "dark",
        tile_size=options.tile_size or 1,
        margin=options.margin or "keep",
    )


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
    if frame and not options.margin and share_of_drawing(walls, frame) < 0.6:
        source.note(
            f"only the walled part from pixel {box.top, box.left} to {box.bottom, box.right} is "
            "read. For the whole picture, give --margin keep."
        )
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
        # The frame may be a window's edge, too thin to be a tile, with the maze further in.
        walled = plan.cropped(Box.around(plan.walls))
        plan = walled if ring(walled.walls).mean() > 0.9 else plan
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
    if not options.margin:
        source.note(
            "the space around the drawing is walled off. If it is floor, give --margin keep."
        )
    walled = evolve(plan, walls=plan.walls | outline.outside)
    return evolve(layout, plan=walled, entrances=outline.entrances)


def _is_floor_painted(tones: Tones, layout: Layout, ends: Ends) -> bool:
    """Whether paint that marks no end, such as a route, lies on the floor."""
    if not tones.paint.any():
        return False
    paint = unexplained_paint(
        tones, [end.mark for end in (ends.start, *ends.goals) if end and end.mark]
    )
    plan = layout.plan
    rows, cols = middles(plan.ys, paint.shape[0]), middles(plan.xs, paint.shape[1])
    return bool((paint[np.ix_(rows.sum(axis=1) // 2, cols.sum(axis=1) // 2)] & ~plan.walls).any())


def _note_doubts(source: Source, layout: Layout, ends: Ends) -> None:
    if layout.plan.faint:
        source.note("some parts are between wall and floor in shade. Settle it with --threshold.")
    if flags := sorted(set(layout.flags)):
        places = ", ".join(map(str, flags[:4])) + (" and more" if len(flags) > 4 else "")
        source.note(
            f"what is drawn at {places} is neither plain wall nor plain floor, and is read as the "
            "nearer. To follow the picture exactly, give --tile-size 1."
        )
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
    if ends.doubt and not (source.start_given and source.goals_given):
        source.note(f"{ends.doubt}. Settle it with --start and --goal.")


def _are_joined(layout: Layout, start: End, goals: list[End]) -> bool:
    regions = pieces(~layout.plan.walls)[0]
    regions = regions[1::2, 1::2] if layout.plan.thin else regions
    return any(regions[goal.position] == regions[start.position] for goal in goals)
