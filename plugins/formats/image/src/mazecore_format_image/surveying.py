"""From ink to a layout: the grid within the outer wall, or else the pixels."""

from __future__ import annotations

from attrs import evolve

from mazecore import Source
from mazecore_format_image import Image
from mazecore_format_image.arrays import Array, Box, Mask, ring
from mazecore_format_image.colours import Tones
from mazecore_format_image.evidence import is_beyond_chance, suits_marks
from mazecore_format_image.fitting import find_plan, sized_plan
from mazecore_format_image.frame import find_frame, share_of_drawing
from mazecore_format_image.greys import stray_grey
from mazecore_format_image.layout import Layout
from mazecore_format_image.marks import find_marks
from mazecore_format_image.plan import WALL, Plan, pixel_plan
from mazecore_format_image.tiles import enlargement


def survey(source: Source, tones: Tones, ink: Array, options: Image) -> Layout:
    walls = ink > WALL
    if options.tile_size == 1:
        return _without_outside(source, Layout(pixel_plan(walls), on_pixels=True), options)
    frame = _frame(walls, options)
    box = frame or Box.whole(ink)
    size = options.tile_size
    plan = sized_plan(box.of(ink), size) if size else _found_plan(tones, ink, box)
    if plan is None:
        return _without_grid(source, tones, ink, frame, options)
    if frame and not options.margin and share_of_drawing(walls, frame) < 0.6:
        source.note(
            f"only the walled part, from pixel {frame.top, frame.left} to "
            f"{frame.bottom, frame.right}, is read. For the whole picture, give --margin keep."
        )
    if frame and not plan.thin:
        # The frame may be a window's edge, too thin to be a tile, with the maze further in.
        walled = plan.cropped(Box.around(plan.walls))
        plan = walled if ring(walled.walls).mean() > 0.9 else plan
    layout = Layout(plan.moved(box))
    on_open_page = not frame and ring(plan.walls).mean() < 0.5
    return _without_outside(source, layout, options) if on_open_page else layout


def _frame(walls: Mask, options: Image) -> Box | None:
    if options.margin == "keep":
        return None
    return find_frame(walls) or (Box.around(walls) if options.margin == "drop" else None)


def _found_plan(tones: Tones, ink: Array, box: Box) -> Plan | None:
    inside, paint = box.of(ink), box.of(tones.paint)

    def is_borne_out(plan: Plan) -> bool:
        return (
            is_beyond_chance(plan, inside, enlargement(inside, paint))
            and suits_marks(plan.moved(box), find_marks(tones, ink, 1))
            and (plan.faint or not stray_grey(inside, paint > 0).any())
        )

    return find_plan(inside, is_borne_out)


def _without_grid(
    source: Source, tones: Tones, ink: Array, frame: Box | None, options: Image
) -> Layout:
    """The picture pixel by pixel, or as it was before it was enlarged.

    A map keeps its own coordinates, so it is cropped only to a wall round whole tiles.
    """
    box, size = Box.whole(ink), enlargement(ink, tones.paint)
    if frame:
        framed_size = enlargement(frame.of(ink), frame.of(tones.paint))
        is_walled = ring(frame.of(ink) > WALL).mean() > 0.9
        if (framed_size > size and is_walled) or (framed_size > 1 and options.margin == "drop"):
            box, size = frame, framed_size
    if size == 1:
        source.note(
            "no square grid fits the picture, so it is solved on its pixels, and a step is one "
            "pixel. If it has tiles, give their size with --tile-size."
        )
    elif not tones.paint.any():  # with no mark to show a tile, round numbers look the same
        source.note(
            f"the picture is read as tiles of {size} pixels. To count pixels, give --tile-size 1."
        )
    faint = stray_grey(ink, tones.paint > 0).any()
    plan = evolve(pixel_plan(box.of(ink) > WALL, size), faint=bool(faint))
    layout = Layout(plan.moved(box), on_pixels=size == 1)
    return layout if box == frame else _without_outside(source, layout, options)


def _without_outside(source: Source, layout: Layout, options: Image) -> Layout:
    """Wall off the page around a maze of any shape, so that no route goes round it."""
    plan = layout.plan
    if options.margin == "keep" or not plan.walls.any():
        return layout
    from mazecore_format_image.outside import find_outline  # SciPy is slow to import

    outline = find_outline(plan.walls)
    if not (outline.closed or options.margin):
        if ring(plan.walls).mean() < 0.1:
            source.note(
                "no outer wall was found, so the space around the drawing is floor. "
                "If it is not, give --margin drop."
            )
        return layout
    if not options.margin and (outline.outside & ~plan.walls).any():
        source.note(
            "the space around the drawing is walled off. If it is floor, give --margin keep."
        )
    walled = evolve(plan, walls=plan.walls | outline.outside)
    return evolve(layout, plan=walled, entrances=outline.entrances)
