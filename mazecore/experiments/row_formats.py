"""A row as one line of CSV or of JSON Lines, and back."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol

from attrs import fields

from mazecore.errors import UsageError
from mazecore.experiments.rows import Row
from mazecore.kit.json_data import plain
from mazecore.kit.messages import printable

_COLUMNS = {field.name: str(field.type) for field in fields(Row)}

# A spreadsheet runs text that starts with one of the first four. The quote that disarms them is
# itself quoted, so that reading can always take one off.
_ARMED = ("=", "+", "-", "@", "'")


class RowFormat(Protocol):
    @property
    def header(self) -> str: ...

    def opening(self, experiment: str, number: int) -> str:
        """How the line of that row starts."""

    def write(self, row: Row) -> str: ...

    def read(self, line: str) -> Row:
        """Raises `ValueError` or `TypeError` if the line is no row."""


class Csv:
    header = ",".join(_COLUMNS) + "\n"

    def opening(self, experiment: str, number: int) -> str:
        return f"{experiment},{number},"

    def write(self, row: Row) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(map(_cell, plain(row).values()))
        return line.getvalue()

    def read(self, line: str) -> Row:
        try:
            cells: Iterable[str] = next(csv.reader([line], strict=True))
        except csv.Error as error:
            raise ValueError(error) from None
        columns = zip(_COLUMNS.items(), cells, strict=True)
        return Row(**{name: _value(annotation, cell) for (name, annotation), cell in columns})


class JsonLines:
    header = ""

    def opening(self, experiment: str, number: int) -> str:
        return f'{{"experiment": "{experiment}", "number": {number}, '

    def write(self, row: Row) -> str:
        return json.dumps(plain(row)) + "\n"

    def read(self, line: str) -> Row:
        return Row(**json.loads(line))


def row_format_for(path: Path) -> RowFormat:
    known: dict[str, RowFormat] = {".csv": Csv(), ".jsonl": JsonLines(), ".ndjson": JsonLines()}
    if path.suffix.lower() not in known:
        raise UsageError(
            f"{path}: rows go to a .csv or .jsonl file. For a picture use --plot, and for the "
            "summary --json."
        )
    return known[path.suffix.lower()]


def holds_rows(head: bytes) -> bool:
    """Whether a file that starts so is a benchmark's output."""
    return head.startswith((b"experiment,number,", b'{"experiment": '))


def _cell(value: object) -> str:
    if isinstance(value, str):
        value = printable(value)  # a node's name may have a line end or a terminal's escape code
        return f"'{value}" if value.lstrip().startswith(_ARMED) else value
    return "" if value is None else json.dumps(value)


def _value(annotation: str, cell: str) -> Any:
    readers: dict[str, Callable[[str], object]] = {"int": int, "float": float, "bool": json.loads}
    read = readers.get(annotation.partition(" ")[0], lambda text: text.removeprefix("'"))
    return read(cell) if cell else None
