"""Finding a square table in a text, and telling an adjacency matrix from a grid of numbers."""

import re
from itertools import dropwhile
from pathlib import PurePath
from typing import Literal, NamedTuple

from mazecore.kit.formats._delimited import Record, records, to_number
from mazecore.kit.formats.text import Line, is_prose, split, unfenced

_COMMENT = re.compile(r"\s*(?:#|//)")
_MARKDOWN = re.compile(r"^\s*+\|(?![-:| ]*+$)(.*)\|\s*+$")
_NESTED = re.compile(r"\[\s*+\[")
_ROW = re.compile(r"\[([^\[\]]*+)\]")
_INFINITY = re.compile(r"""float\(.inf.\)|\b(?:math|np|numpy)\.inf""")
_NOT_NAMES = {"", "-", ".", "nan", "none", "null", "na", "n/a", "true", "false", "\N{INFINITY}"}


class SquareTable(NamedTuple):
    """The values, and the names above them and beside them, where there are any."""

    rows: list[Record]
    above: list[str]
    beside: list[str]
    whole: bool
    """False if only the first rows are here."""


def comments_of(text: str) -> list[Line]:
    return [line for line in unfenced(split(text)) if _COMMENT.match(line.text)]


def square_table(text: str, most: int | None = None, whole: bool = True) -> SquareTable:
    lines = [line for line in unfenced(split(text)) if not _COMMENT.match(line.text)]
    if _NESTED.search(text):
        lines = _nested_rows(lines)
    lines = [
        line._replace(text=_MARKDOWN.sub(r"\1", line.text)) for line in lines[: most and most + 1]
    ]
    whole = whole and (most is None or len(lines) <= most)
    found = [record for record in records(lines[:most]) if record.filled]
    width = len(found[-1].fields) if found else 0
    # Titles, and the number of nodes that contests put first.
    found = list(dropwhile(lambda record: _is_title(record, width), found))
    if len(found) < 2:
        return SquareTable(found, [], [], whole)
    first, *rest = found
    firsts = [record.fields[0] for record in rest]
    labels = first.fields[-(width - 1) :]
    if sorted(labels) == sorted(firsts) or (not whole and labels[: len(firsts)] == firsts):
        corner = "".join(first.fields[: -(width - 1)])
        if len(set(labels)) == len(labels) and to_number(corner) is None:
            return SquareTable([_unlabelled(record) for record in rest], labels, firsts, whole)
    if all(map(_is_name, firsts)) and all(map(_is_name, labels)):  # names that do not agree
        return SquareTable([_unlabelled(record) for record in rest], labels, firsts, whole)
    if all(map(_is_name, first.fields)) or (len(rest) == width and len(set(first.fields)) == width):
        return SquareTable(rest, first.fields, [], whole)
    if all(map(_is_name, firsts := [first.fields[0], *firsts])):
        return SquareTable([_unlabelled(record) for record in found], [], firsts, whole)
    return SquareTable(found, [], [], whole)


def evidence(table: SquareTable, name: str) -> Literal["names", "values"] | None:
    """What shows that this is an adjacency matrix. Grids of tiles look much the same."""
    rows, path = [record.fields for record in table.rows], PurePath(name.lower())
    size = len(rows)
    if size < 2 or any(len(row) != size if table.whole else len(row) < size for row in rows):
        return None
    values = {value for row in rows for value in row}
    if any(map(_is_name, values)):
        return None
    labelled = table.beside and set(table.beside) <= set(table.above)
    if labelled and all(map(_is_name, table.beside)):
        return "names"
    if path.suffix in (".edges", ".edgelist"):
        return None
    if path.suffix == ".adj" or "adjacen" in path.name:
        return "names"
    if size < 3 or any(
        to_number(rows[at][at]) not in (0, None, float("inf")) for at in range(size)
    ):
        return None
    names = table.above or table.beside
    symmetric = all(rows[a][b] == rows[b][a] for a in range(size) for b in range(a))
    weighted = len({value for row in rows for value in row[:size]}) > 2
    if symmetric and (weighted or (names and all(map(_is_name, names)))):
        return "values"
    return None


def _nested_rows(lines: list[Line]) -> list[Line]:
    """A line for each inner list, as Python, JSON and NumPy print them."""
    text = "\n".join(line.text.partition("#")[0] for line in lines)
    found, at, index = [], 0, 0
    nested = _NESTED.search(text)
    for row in _ROW.finditer(text, nested.start() if nested else 0):
        at, index = row.start(), index + text.count("\n", at, row.start())
        values = _INFINITY.sub("inf", row[1]).replace(",", " ").replace("'", '"')
        found.append(Line(lines[index].number, " ".join(values.split())))
    return found


def _is_title(record: Record, width: int) -> bool:
    if len(record.filled) == 1 and width > 2 and record.fields[0]:
        return is_prose(record.text) or record.text.strip(" \t,;").isdecimal()
    return is_prose(record.text) and len(record.fields) not in (width, width - 1)


def _is_name(field: str) -> bool:
    return field.lower() not in _NOT_NAMES and to_number(field) is None


def _unlabelled(record: Record) -> Record:
    return record._replace(fields=record.fields[1:])
