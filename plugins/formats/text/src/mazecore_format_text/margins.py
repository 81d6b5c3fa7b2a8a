"""Telling the drawing from the blank lines, indent and trailing spaces around it."""

from typing import Literal

from mazecore.kit.formats import text
from mazecore.kit.formats.text import Line
from mazecore_format_text.symbols import WALLS


def unspaced(lines: list[Line]) -> list[Line]:
    """The lines without the one or two spaces that some programs print after every tile."""
    filled = text.dedent(text.unblank(lines))
    wall = filled[0].text[0]
    for pitch in (2, 3):
        gaps = (line.text[gap::pitch] for line in filled for gap in range(1, pitch))
        walled = filled[0].text[::pitch].count(wall) > 2 and len(filled) > 2
        if walled and wall != " " and not any(gap.strip() for gap in gaps):
            return [line._replace(text=line.text[::pitch]) for line in filled]
    return lines


def trimmed(lines: list[Line], margin: Literal["keep", "drop"] | None) -> list[Line]:
    """The lines of the drawing. Left to guess, it keeps the white space that looks meant."""
    if margin == "keep":
        return lines
    filled = text.unblank(lines)
    if len(single := text.undoubled(filled)) < len(filled):
        lines = filled = single
    bare = [line._replace(text=line.text.rstrip()) for line in filled]
    if margin == "drop":
        return text.dedent(bare)

    # A line of spaces as wide as the drawing is a row of floor. A shorter one is just blank.
    width = max(len(line.text) for line in bare)
    first, last = lines.index(filled[0]), lines.index(filled[-1])
    while first and len(lines[first - 1].text) >= width:
        first -= 1
    while last + 1 < len(lines) and len(lines[last + 1].text) >= width:
        last += 1
    kept = lines[first : last + 1]

    # Trailing spaces are strays if the drawing is a neat box without them, and is ragged with
    # them, walls them off, or draws its floor with dots.
    if len({len(line.text) for line in bare}) == 1:
        inside = "".join(line.text.strip() for line in bare)
        ragged = len({len(line.text) for line in kept}) > 1
        walled = len(kept) == len(bare) > 2 and all(line.text[-1] in WALLS for line in bare)
        if (
            ragged
            or walled
            or ("." in inside and " " not in inside)
            or "\t" in kept[0].text[width:]
        ):
            kept = [line._replace(text=line.text[:width]) for line in kept]
    # One space before every line is a column of floor. More, or a tab, is an indent.
    dedented = text.dedent(kept)
    return dedented if dedented[0].indent > 1 or filled[0].text.startswith("\t") else kept
