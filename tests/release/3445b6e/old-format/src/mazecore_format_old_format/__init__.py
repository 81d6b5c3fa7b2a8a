import re

from attrs import frozen
from mazecore import Grid, Position, Source, Unsuitable, to_tiles

HEADER = "old-format maze"
LINE = re.compile(r"(size|start|goal|wall) ([0-9]{1,9}) ([0-9]{1,9})")


@frozen
class OldFormat:
    """A list of a maze's size, start, goals and walls, one to a line.

    After the header comes `size ROWS COLS`, and then lines such as `wall ROW COL`.
    """

    api_version = 1
    extensions = (".old-format",)

    @staticmethod
    def sniff(head: bytes, name: str) -> float:
        # How sure it is, from 0 to 1. Every file is shown to this, so keep it quick.
        return 1 if head.splitlines()[:1] == [HEADER.encode()] else 0

    def read(self, source: Source) -> Grid:
        lines = source.data.decode(errors="replace").rstrip().splitlines()
        if len(lines) < 2 or lines[0] != HEADER:
            raise source.error(f'it must begin with "{HEADER}", and then a size.', 1)
        word, (rows, cols) = _parse(lines[1], 2, source)
        if word != "size" or not rows or not cols:
            raise source.error("give the size here, as in: size 3 4", 2)
        source.check_size(rows, cols, line=2)

        floor = bytearray([1]) * (rows * cols)
        start, goals = None, []
        for number, line in enumerate(lines[2:], 3):
            word, (row, col) = _parse(line, number, source)
            if row >= rows or col >= cols:
                raise source.error(f"{row} {col} is outside. Count from 0.", number)
            if word == "wall":
                floor[row * cols + col] = 0
            elif word == "goal":
                goals.append((row, col))
            elif word == "start" and start is None:
                start = (row, col)
            else:
                raise source.error(f"a second {word}. Remove one.", number)
        return Grid(rows, cols, floor, start=start, goals=goals)

    def write(self, maze: object) -> bytes:
        # mazecore reads this back, and tells the user of anything lost, such as costs.
        if not isinstance(maze, Grid):
            raise Unsuitable("this format holds only grids. Choose another.")
        grid = to_tiles(maze)
        facts = [("size", (grid.rows, grid.cols))]
        facts += [("start", grid.start)] if grid.has_start else []
        facts += [("goal", goal) for goal in grid.goals]
        for index, is_floor in enumerate(grid.floor):
            if not is_floor:
                facts.append(("wall", divmod(index, grid.cols)))
        lines = [HEADER, *(f"{word} {row} {col}" for word, (row, col) in facts)]
        return "".join(f"{line}\n" for line in lines).encode()


def _parse(line: str, number: int, source: Source) -> tuple[str, Position]:
    match = LINE.fullmatch(line.strip())
    if not match:
        raise source.error(f"found {line!r:.40}. Write it like: wall 0 3", number)
    return match[1], (int(match[2]), int(match[3]))
