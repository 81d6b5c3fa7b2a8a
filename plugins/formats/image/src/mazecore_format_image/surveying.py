"""From ink to a layout: the grid within the outer wall, or else the pixels."""

from __future__ import annotations

from attrs import evolve

from mazecore import Source
from mazecore_format_image import Image
from mazecore_format_image.arrays import Array, Box, Mask, ring
from mazecore_format_image.fitting import find_plan, sized_plan
from mazecore_format_image.frame import find_frame, share_of_drawing
from mazecore_format_image.layout import Layout
from mazecore_format_image.plan import WALL, pixel_plan


def survey(source: Source, ink: Array, options: Image) -> Layout:
    walls = ink > WALL
    if options.tile_size == 1:
        return _without_outside(source, Layout(pixel_plan(walls), on_pixels=True), options)
    frame = _frame(source, walls, options)
    box = frame or Box(0, ink.shape[0], 0, ink.shape[1])
    size = options.tile_size
    plan = sized_plan(box.of(ink), size) if size else find_plan(box.of(ink))
    if plan is None:
        source.note(
            "no square grid fits the picture, so it is solved on its pixels, and a step is one "
            "pixel. If it has tiles, give their size with --tile-size."
        )
        return _without_outside(source, Layout(pixel_plan(walls), on_pixels=True), options)
    if frame and not plan.thin:
        # The frame may be a window's edge, too thin to be a tile, with the maze further in.
        walled = plan.cropped(Box.around(plan.walls))
        plan = walled if ring(walled.walls).mean() > 0.9 else plan
    layout = Layout(plan.moved(box))
    on_open_page = not frame and ring(plan.walls).mean() < 0.5
    return _without_outside(source, layout, options) if on_open_page else layout


def _frame(source: Source, walls: Mask, options: Image) -> Box | None:
    if options.margin == "keep":
        return None
    frame = find_frame(walls)
    if options.margin == "drop":
        return frame or Box.around(walls)
    if frame and share_of_drawing(walls, frame) < 0.6:
        source.note(
            f"only the walled part, from pixel {frame.top, frame.left} to "
            f"{frame.bottom, frame.right}, is read. For the whole picture, give --margin keep."
        )
    return frame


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
    if not options.margin:
        source.note(
            "the space around the drawing is walled off. If it is floor, give --margin keep."
        )
    walled = evolve(plan, walls=plan.walls | outline.outside)
    return evolve(layout, plan=walled, entrances=outline.entrances)
