"""A picture as SVG."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO

import numpy as np

from mazecore.kit.renderers._painting.shapes import (
    XY,
    Box,
    Boxes,
    Discs,
    Lines,
    Picture,
    Polygons,
    Shape,
    Text,
    Tiles,
)
from mazecore.kit.renderers.theme import Colour

_MOST_RUNS = 12_000  # past this many rectangles, an embedded image is smaller and quicker


def as_svg(picture: Picture, zoom: float) -> str:
    """A whole document, with no script, style sheet or link."""
    width, height = picture.width, picture.height
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{_n(width * zoom)}" height="{_n(height * zoom)}" '
        f'viewBox="0 0 {_n(width)} {_n(height)}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">'
    )
    title = f"<title>{escape(picture.description)}</title>"
    return "\n".join([head, title, *_elements(picture.shapes), "</svg>\n"])


def _elements(shapes: Iterable[Shape]) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Picture():
                yield f'<g transform="translate({_xy(shape.at)})">'
                yield from _elements(shape.shapes)
                yield "</g>"
            case Tiles():
                yield from _tiles(shape)
            case Boxes(role, colour, boxes) if boxes:
                yield f'<path class="{role}" fill="{_hex(colour)}" d="{_rectangles(boxes)}"/>'
            case Polygons(role, colour, outlines) if outlines:
                steps = "".join(f"{_through(outline)}z" for outline in outlines)
                yield f'<path class="{role}" fill="{_hex(colour)}" d="{steps}"/>'
            case Lines(role, colour, strokes, width) if strokes:
                pen = f'fill="none" stroke="{_hex(colour)}" stroke-width="{_n(width)}"'
                yield f'<path class="{role}" {pen} d="{"".join(map(_through, strokes))}"/>'
            case Discs(role, colour, middles, radius) if middles:
                yield f'<g class="{role}" fill="{_hex(colour)}">'
                for at in middles:
                    yield f'<circle cx="{_n(at.real)}" cy="{_n(at.imag)}" r="{_n(radius)}"/>'
                yield "</g>"
            case Text(role, colour, text, at, size, centred):
                anchor = ' text-anchor="middle"' if centred else ""
                yield (
                    f'<text class="{role}" x="{_n(at.real)}" y="{_n(shape.baseline)}" '
                    f'font-size="{_n(size)}" fill="{_hex(colour)}"{anchor}>{escape(text)}</text>'
                )


def _tiles(tiles: Tiles) -> Iterator[str]:
    """Each run of one colour as a rectangle, or else the image itself."""
    image = tiles.image
    across, down = tiles.width / image.width, tiles.height / image.height
    codes = np.asarray(image)
    if image.mode == "P" and np.count_nonzero(np.diff(codes)) + image.height <= _MOST_RUNS:
        palette = image.getpalette() or []
        runs: dict[int, list[Box]] = {}
        starts = np.flatnonzero(np.diff(codes.astype(np.int16), prepend=-1))
        for start, length in zip(starts, np.diff(starts, append=codes.size), strict=True):
            row, col = divmod(int(start), image.width)
            runs.setdefault(int(codes[row, col]), []).append(Box(col, row, int(length), 1))
        # Smoothed edges would leave a hairline between one rectangle and the next.
        scale = f"scale({across:.6g} {down:.6g})"
        yield f'<g class="tiles" transform="{scale}" shape-rendering="crispEdges">'
        for code, boxes in runs.items():
            colour = palette[3 * code : 3 * code + 3]
            yield f'<path fill="{_hex(colour)}" d="{_rectangles(boxes)}"/>'
        yield "</g>"
        return
    data = BytesIO()
    image.save(data, "PNG")
    # Where tiles are smaller than the screen's pixels, sharp edges would drop whole walls.
    sharp = ' style="image-rendering:pixelated"' if across >= 1 else ""
    yield (
        f'<image class="tiles" width="{_n(tiles.width)}" height="{_n(tiles.height)}"{sharp} '
        'preserveAspectRatio="none" '
        f'xlink:href="data:image/png;base64,{b64encode(data.getvalue()).decode()}"/>'
    )


def _rectangles(boxes: Iterable[Box]) -> str:
    return "".join(
        f"M{_n(box.left)} {_n(box.top)}h{_n(box.width)}v{_n(box.height)}h-{_n(box.width)}z"
        for box in boxes
    )


def _through(points: Iterable[XY]) -> str:
    return "M" + "L".join(map(_xy, points))


def _xy(point: XY) -> str:
    return f"{_n(point.real)} {_n(point.imag)}"


def _n(value: float) -> str:
    return f"{round(value, 2):g}"


def _hex(colour: Colour | list[int]) -> str:
    return f"#{bytes(colour).hex()}"
