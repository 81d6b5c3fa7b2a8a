import re

from attrs import frozen

from mazecore import Grid, Origin, Position, Source
from mazecore.kit.fields import Record, peek_records, read_records
from mazecore.kit.thin import DOWN, LEFT, RIGHT, UP, from_cells

_SIDES = {"E": RIGHT, "W": LEFT, "N": UP, "S": DOWN}
_CELL = re.compile(
    r"\(? *([1-9][0-9]{0,8})[ ,;]+([1-9][0-9]{0,8}) *\)?" + r" ([01])(?:[.,]0+)?" * 4
)


@frozen
class Pyamaze:
    """The CSV of the pyamaze library: a line for each cell, in which 1 is an open side.

    The start is the bottom-right cell and the goal the top-left, as in that library.
    """

    extensions = (".csv",)

    @staticmethod
    def sniff(head: bytes, name: str) -> float:
        return 0.9 if any(map(_columns, peek_records(head)[:10])) else 0

    def read(self, source: Source) -> Grid:
        found = [record for record in read_records(source) if record.filled]
        header = next((record for record in found if _columns(record)), None)
        if header is None:
            raise source.error('the header "cell,E,W,N,S" is missing. Add it.', 1)
        columns = _columns(header)
        sides: dict[Position, int] = {}
        for record in found[found.index(header) + 1 :]:
            if not (cell := _CELL.fullmatch(" ".join(record.filled))):
                raise source.error(
                    'a cell is "(row, col)", counted from 1, and then 1 or 0 for each side. '
                    "Is the file cut short? Mend this line.",
                    record.number,
                )
            row, col, *flags = map(int, cell.groups())
            if (row - 1, col - 1) in sides:
                raise source.error(f"{row, col} is listed twice. Remove one.", record.number)
            sides[row - 1, col - 1] = sum(s * flag for s, flag in zip(columns, flags, strict=True))
        grid = from_cells(source, sides, found[-1].number)
        origin = Origin(start="convention", goals="convention")
        return grid.replace(start=(grid.rows - 1, grid.cols - 1), goals=[(0, 0)], origin=origin)


def _columns(record: Record) -> list[int]:
    """The sides that a header names, in its order. Empty if this is no header."""
    names = [field.upper() for field in record.filled]
    is_header = names[:1] == ["CELL"] and sorted(names[1:]) == sorted(_SIDES)
    return [_SIDES[name] for name in names[1:]] if is_header else []
