"""How an analysis's report is shown.

A report is any attrs value, and its fields are its JSON. Two methods are optional: `tables()`
gives the `Table`s to print in place of a list of the fields, and `figure()` gives a `Figure`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from mazecore.kit.json_data import plain
from mazecore.kit.messages import number, printable

__all__ = ["Table", "as_text"]


@frozen
class Table:
    """Rows of values. With no headings, it is a list of names and what they come to."""

    rows: Sequence[Sequence[object]]
    headings: Sequence[str] = ()
    title: str = ""

    def lines(self) -> Iterator[str]:
        # A node called "1" is quoted if there is a node 1 too.
        whole = {str(value) for row in self.rows for value in row[:1] if type(value) is int}
        rows = [
            [f'"{v}"' if isinstance(v, str) and v in whole else v for v in row] for row in self.rows
        ]
        cells = [[_cell(value) for value in row] for row in (self.headings, *rows) if row]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        numeric = [
            bool(self.headings) and all(isinstance(value, int | float | None) for value in column)
            for column in zip(*self.rows, strict=True)
        ] or [False] * len(widths)
        if self.title:
            yield printable(self.title)
        for row in cells:
            columns = zip(row, widths, numeric, strict=True)
            yield "  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in columns).rstrip()


def as_text(report: Any) -> str:
    """A report as readable tables."""
    if hasattr(report, "tables"):
        tables = report.tables()
    else:
        data = plain(report)
        fields = data if isinstance(data, dict) else {"answer": data}
        tables = [Table([(name.replace("_", " "), value) for name, value in fields.items()])]
    return "\n\n".join("\n".join(table.lines()) for table in tables)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return number(value)
    return "-" if value is None else printable(value)
