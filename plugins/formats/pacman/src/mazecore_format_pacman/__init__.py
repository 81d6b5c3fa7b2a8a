import re

from attrs import frozen

from mazecore import Grid, Origin, Position, Source
from mazecore.kit.formats.text import Line, body, decode, peek, size_line, undoubled

_STRANGER = re.compile(r"[^% .oPG1-4]", re.IGNORECASE)
_IS_FLOOR = bytes(byte != ord("%") for byte in range(256))


@frozen
class Pacman:
    """Berkeley Pacman layouts: % is a wall, P the start, and each dot a goal.

    Ghosts and capsules are floor.
    """

    extensions = (".lay",)

    @staticmethod
    def sniff(head: bytes, name: str) -> float:
        rows = [line.text for line in _layout(peek(head))]
        if not rows or not re.fullmatch("%{3,}", rows[0]):
            return 0
        tiles = "".join(rows).upper()
        if _STRANGER.search(tiles):  # another drawing with % walls, or a layout with a slip in it
            return 0.2 if "P" in tiles and name.lower().endswith(".lay") else 0
        return 0.7 if "P" in tiles or len(head) > 4096 or name.lower().endswith(".lay") else 0

    def read(self, source: Source) -> Grid:
        lines = _layout(decode(source))
        if not lines:
            raise source.error("there is no layout in it. Name a file that holds a maze.", 1)
        rows, cols = len(lines), len(lines[0].text)
        source.check_size(rows, cols)
        for line in lines:
            _check(source, line, cols)
        tiles = "".join(line.text[:cols] for line in lines).upper()
        grid = Grid(rows, cols, tiles.encode().translate(_IS_FLOOR))

        def find(mark: str) -> list[Position]:
            return [divmod(found.start(), cols) for found in re.finditer(re.escape(mark), tiles)]

        starts, goals, goals_from = find("P"), find("."), "marks"
        if len(starts) > 1 and not source.start_given:
            row, col = starts[1]
            raise source.error(
                'a second start "P". Remove one, or choose with --start ROW,COL.',
                lines[row].number,
                lines[row].indent + col + 1,
            )
        if set(lines[-1].text) != {"%"}:
            source.note("its last line is not all wall. Check that the file is not cut short.")
        if not goals and grid.is_floor((rows - 2, 1)):  # where the game's own searches aim
            goals, goals_from = [(rows - 2, 1)], "convention"
        if "G" in tiles and "." not in tiles and not source.goals_given:
            source.note("read G as a ghost. If it is the goal, give --format text --start-mark P.")
        origin = Origin(start="marks", goals=goals_from)
        return grid.replace(start=next(iter(starts), None), goals=goals, origin=origin)


def _layout(text: str) -> list[Line]:
    """The rows. The game strips white space from both ends of each."""
    lines = undoubled(body(text))
    if lines and size_line(lines[0].text):
        del lines[0]
    return [Line(n, t.strip(), len(t) - len(t.lstrip())) for n, t, _ in lines if t.strip()]


def _check(source: Source, line: Line, cols: int) -> None:
    if stranger := _STRANGER.search(line.text):
        raise source.error(
            f'"{stranger[0]}" is not one of % . o P G and 1 to 4. '
            "Fix it, or give --format text for other symbols.",
            line.number,
            line.indent + stranger.start() + 1,
        )
    # The game drops what is past the first line's end. That is harmless if it is only wall.
    if len(line.text) < cols or line.text[cols:].strip("% "):
        raise source.error(
            f"this row has {len(line.text)} tiles, but the first has {cols}. "
            "Is the file cut short? Make the rows equally long.",
            line.number,
        )
