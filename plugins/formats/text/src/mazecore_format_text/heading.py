"""Finding the drawing among the title, the lines of numbers and the legend around it."""

import re

from mazecore import Grid, Source
from mazecore.kit.formats import text
from mazecore.kit.formats.text import Line

_NUMBERS = re.compile(r"\s*+\d{1,9}(?:[\s,;xX\u00d7*]++\d{1,9}){0,5}[\s,;]*+")
_MOST_LINES = 4


def find_drawing(source: Source) -> tuple[list[Line], list[int]]:
    """The drawing with all its white space, and the numbers around it that are not its size."""
    lines = text.uncaptioned(text.untitled(text.unfenced(text.split(text.decode(source)))))
    lines, below = _without_numbers_below(lines)
    lines, above = _without_numbers_above(source, lines)
    return lines, above + below


def _without_numbers_above(source: Source, lines: list[Line]) -> tuple[list[Line], list[int]]:
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise source.error("there is nothing but white space. Name a file that holds a maze.", 1)
    above = _lines_of_numbers(filled)
    if not above:
        return lines, []
    drawing = lines[lines.index(above[-1]) + 1 :]
    # Only above a drawing that has digits can some of these lines be its first rows.
    has_digits = any(re.search(r"\d", line.text) for line in drawing)
    for count in range(len(above), 0, -1) if has_digits else [len(above)]:
        rest = lines[lines.index(above[count - 1]) + 1 :]
        if (others := _beside_the_size(above[:count], _shapes(rest))) is not None:
            return rest, others
    first, (height, width) = above[0], _shapes(drawing)[0]
    is_no_row = not has_digits or (text.size_line(first.text) and len(first.text.strip()) != width)
    if is_no_row and len(said := _numbers(first)) > 1:
        raise source.error(
            f"this line says {said[0]} by {said[1]}, but the maze is {height} by {width}. "
            "Is the file cut short? Fix the maze, or remove this line.",
            first.number,
        )
    return (lines, []) if has_digits else (drawing, [n for line in above for n in _numbers(line)])


def _without_numbers_below(lines: list[Line]) -> tuple[list[Line], list[int]]:
    """The drawing, and the numbers that an empty line sets apart below it."""
    filled = text.unblank(lines)
    gap = next((index for index, line in enumerate(filled) if not line.text), len(filled))
    below = [line for line in filled[gap:] if line.text]
    if 0 < len(below) <= _MOST_LINES and all(len(text.size_line(b.text)) == 2 for b in below):
        return lines[: lines.index(filled[gap])], [n for line in below for n in _numbers(line)]
    return lines, []


def note_other_numbers(source: Source, grid: Grid, numbers: list[int]) -> None:
    """Give a note, unless the numbers only say where the marks are, however they count."""
    if not numbers or source.start_given:
        return
    pairs = set(zip(numbers[::2], numbers[1::2], strict=False))
    for first in (0, 1):
        marks = {(row + first, col + first) for row, col in (grid.start, *grid.goals)}
        if len(numbers) % 2 == 0 and (pairs <= marks or pairs <= {(x, y) for y, x in marks}):
            return
    source.note(
        f"left out the numbers {' '.join(map(str, numbers))} beside the maze. "
        "If they are its start and goal, give --start and --goal."
    )


def _lines_of_numbers(filled: list[Line]) -> list[Line]:
    """The first few lines, if they have only numbers. Digits as wide as the drawing are a row."""
    above = []
    for index, line in enumerate(filled[:-1][:_MOST_LINES]):
        bare = line.text.strip()
        if not _NUMBERS.fullmatch(line.text):
            break
        if bare.isdigit() and len(bare) == _shapes(filled[index + 1 :])[0][1]:
            break
        above.append(line)
    return above


def _numbers(line: Line) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", line.text)]


def _shapes(lines: list[Line]) -> list[tuple[int, int]]:
    """The sizes that a drawing may be said to have, with and without its spaces, and in cells."""
    rows = text.dedent(text.unblank(lines))
    height, width = len(rows), max(len(row.text.rstrip()) for row in rows)
    heights = (height, sum(bool(line.text) for line in lines))
    widths = (width, *(max(len(line.text) for line in each) for each in (rows, lines)))
    cells = [(height // 2, width // 2)] if height % 2 and width % 2 else []
    return [(high, wide) for high in heights for wide in widths] + cells


def _beside_the_size(above: list[Line], shapes: list[tuple[int, int]]) -> list[int] | None:
    """The numbers after the one or two that give the size. None if there is no size."""
    for index in range(len(above)):
        numbers = [number for each in above[index:] for number in _numbers(each)]
        if any(sorted(numbers[:2]) == sorted(shape) for shape in shapes):
            before = [number for each in above[:index] for number in _numbers(each)]
            return before + numbers[2:]
    if any(_numbers(above[0]) == [height] for height, _ in shapes):
        return [number for line in above[1:] for number in _numbers(line)]
    return None
