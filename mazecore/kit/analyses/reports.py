"""How an analysis's report is shown.

A report is any attrs value, and its fields are its JSON. Two methods are optional: `tables()`
gives the `Table`s to print in place of a list of the fields, and `figure()` gives a `Figure`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from attrs import frozen

from mazecore.kit.json_data import plain
from mazecore.kit.messages import number, printable

__all__ = ["Report", "Table", "as_text"]

_MOST_IN_A_NOTEBOOK = 200  # rows


@frozen
class Table:
    """Rows of values. With no headings, it is a list of names and what they come to."""

    rows: Sequence[Sequence[object]]
    headings: Sequence[str] = ()
    title: str = ""

    def lines(self) -> Iterator[str]:
        cells = self._cells(self.rows)
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        numeric = self._numeric() or [False] * len(widths)
        if self.title:
            yield printable(self.title)
        for row in cells:
            columns = zip(row, widths, numeric, strict=True)
            yield "  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in columns).rstrip()

    def _html(self) -> str:
        from html import escape

        cells = self._cells(self.rows[:_MOST_IN_A_NOTEBOOK])
        sides = ["right" if right else "left" for right in self._numeric()]
        parts = [f"<caption>{escape(printable(self.title))}</caption>"] if self.title else []
        for index, row in enumerate(cells):
            tag = "th" if self.headings and not index else "td"
            columns = zip_longest(map(escape, row), sides, fillvalue="left")
            line = (f'<{tag} style="text-align:{side}">{text}</{tag}>' for text, side in columns)
            parts.append(f"<tr>{''.join(line)}</tr>")
        if (more := len(self.rows) - _MOST_IN_A_NOTEBOOK) > 0:
            parts.append(f'<tr><td colspan="{len(sides)}">and {more:,} more rows</td></tr>')
        # The classes keep a notebook from reading dollar signs as mathematics.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</table>'

    def _cells(self, rows: Sequence[Sequence[object]]) -> list[list[str]]:
        """The headings and these rows as text. A node "1" is quoted if there is a node 1 too."""
        whole = {str(value) for row in self.rows for value in row[:1] if type(value) is int}
        rows = [[f'"{v}"' if isinstance(v, str) and v in whole else v for v in row] for row in rows]
        return [[_cell(value) for value in row] for row in (self.headings, *rows) if row]

    def _numeric(self) -> list[bool]:
        return [
            bool(self.headings) and all(isinstance(value, int | float | None) for value in column)
            for column in zip(*self.rows, strict=True)
        ]


class Report:
    """An optional base for a report, with which a notebook shows it as tables."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return "\n".join(table._html() for table in _tables_of(self))


def as_text(report: Any) -> str:
    """A report as readable tables."""
    return "\n\n".join("\n".join(table.lines()) for table in _tables_of(report))


def _tables_of(report: Any) -> Sequence[Table]:
    if hasattr(report, "tables"):
        return list(report.tables())
    data = plain(report)
    fields = data if isinstance(data, dict) else {"answer": data}
    return [Table([(name.replace("_", " "), value) for name, value in fields.items()])]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return number(value)
    return "-" if value is None else printable(value)
