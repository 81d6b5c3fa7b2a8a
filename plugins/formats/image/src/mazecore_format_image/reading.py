"""From a picture to a grid: tones, the walls' shade, the frame, the grid, and then the ends."""

from __future__ import annotations

import numpy as np
from attrs import evolve
from PIL.Image import Image as Pixels

from mazecore import Backdrop, Grid, Origin, Source
from mazecore.kit.formats._images import open_picture
from mazecore_format_image import Image
from mazecore_format_image.arrays import Array
from mazecore_format_image.colours import Tones, find_tones
from mazecore_format_image.doubts import doubt_ends, doubt_paint, doubt_walls
from mazecore_format_image.drawing import read_own
from mazecore_format_image.ends import choose_ends
from mazecore_format_image.greys import with_grey_walls
from mazecore_format_image.layout import Layout
from mazecore_format_image.marks import find_marks, painted_walls
from mazecore_format_image.shade import judge_shade
from mazecore_format_image.surveying import survey

# What a robot's map saver writes for occupied, unknown and free.
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254


def read(source: Source, options: Image) -> Grid:
    image, data = open_picture(source)
    no_options = options == Image(picture_type=options.picture_type)
    if no_options and (own := read_own(image, data)):
        return own
    if _is_occupancy_map(image):
        options = _for_occupancy_map(source, options)

    tones = find_tones(image)
    ink = tones.ink(dark_walls=_has_dark_walls(source, tones, options), threshold=options.threshold)
    if options.threshold is None and (darker := with_grey_walls(ink, tones.paint > 0)) is not None:
        source.note("grey parts are read as walls. If they are floor, give --threshold.")
        ink = darker
    layout = _survey_with_paint(source, tones, ink, options)
    marks = find_marks(tones, ink, layout.step)
    ends = choose_ends(layout, [m for m in marks if not options.paint or m.hue in ("green", "red")])

    if options.paint is None:
        doubt_paint(source, tones, layout, ends)
    doubt_walls(source, layout)
    doubt_ends(source, layout, ends)

    start = None if source.start_given else ends.start
    origin = Origin(
        start=start.source if start else "",
        goals=ends.goals[0].source if ends.goals else "",
        backdrop=Backdrop(data, layout.ys.tolist(), layout.xs.tolist()),
    )
    goals = [goal.position for goal in ends.goals]
    return layout.grid.replace(start=start.position if start else None, goals=goals, origin=origin)


def _survey_with_paint(source: Source, tones: Tones, ink: Array, options: Image) -> Layout:
    """Paint is floor, unless the user says otherwise or nothing else is wall."""
    if options.paint == "wall":
        return survey(source, tones, np.maximum(ink, painted_walls(tones, ink)), options)
    layout = survey(source, tones, ink, options)
    if options.paint or layout.plan.walls.any() or not (paint := painted_walls(tones, ink)).any():
        return layout
    source.note("coloured parts are read as walls. If they are floor, give --paint floor.")
    return survey(source, tones, np.maximum(ink, paint), options)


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
