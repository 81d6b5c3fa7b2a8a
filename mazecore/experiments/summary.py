"""What a benchmark comes to. It keeps sums and not rows, so memory stays flat."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from attrs import define, field

from mazecore.experiments.rows import Row
from mazecore.kit.analyses.reports import Report, Table, as_text
from mazecore.kit.json_data import plain

_PROBLEMS_KEPT = 10


@define
class Totals:
    """Sums over the rows of one solver."""

    queries: int = 0
    solved: int = 0
    wrong: int = 0
    failed: int = 0
    expanded: int = 0
    seconds: float = 0
    _excess: float = field(default=0, repr=False, metadata={"json": False})
    _measured: int = field(default=0, repr=False, metadata={"json": False})

    def add(self, row: Row) -> None:
        self.queries += 1
        self.solved += row.status == "solved"
        self.wrong += row.wrong
        self.failed += row.failed
        self.expanded += row.expanded or 0
        self.seconds = round(self.seconds + (row.seconds or 0), 6)
        if row.excess is not None:
            self._excess += row.excess
            self._measured += 1

    @property
    def mean_excess(self) -> float | None:
        """By how much a route costs more than the least, over the routes found."""
        return self._excess / self._measured if self._measured else None

    @property
    def mean_expanded(self) -> float | None:
        """Over the searches that gave a result."""
        return self.expanded / (self.queries - self.failed) if self.queries > self.failed else None


@define
class Summary(Report):
    """`Totals` for each solver. `queries`, `wrong` and `failed` count the rows of them all."""

    solvers: dict[str, Totals] = field(factory=dict)
    problems: list[Row] = field(factory=list)
    """The first few rows that are wrong or failed."""

    def add(self, row: Row) -> None:
        self.solvers.setdefault(row.solver, Totals()).add(row)
        if (row.wrong or row.failed) and len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(row)

    @property
    def queries(self) -> int:
        return sum(totals.queries for totals in self.solvers.values())

    @property
    def wrong(self) -> int:
        return sum(totals.wrong for totals in self.solvers.values())

    @property
    def failed(self) -> int:
        return sum(totals.failed for totals in self.solvers.values())

    def __str__(self) -> str:
        return as_text(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def data(self) -> dict[str, Any]:
        """What `maze bench --json` prints."""
        solvers = [
            {"solver": name, **plain(t)}
            | plain({"mean_expanded": t.mean_expanded, "mean_excess": t.mean_excess})
            for name, t in self.solvers.items()
        ]
        counts = {"queries": self.queries, "wrong": self.wrong, "failed": self.failed}
        return counts | {"solvers": solvers}

    def tables(self) -> list[Table]:
        counts = "queries", "solved", "wrong", "failed"
        lines = [
            (
                name,
                *(getattr(totals, count) for count in counts),
                totals.mean_excess and round(totals.mean_excess, 2),
                totals.mean_expanded and round(totals.mean_expanded),
                round(totals.seconds, 3),
            )
            for name, totals in self.solvers.items()
        ]
        tables = [Table(lines, ("solver", *counts, "mean excess", "mean expanded", "seconds"))]
        if self.problems:
            solvers = defaultdict(list)  # a bad file is bad for every solver: say so once
            for row in self.problems:
                said = row.message.startswith(row.place)
                solvers[row.message if said else f"{row.place}: {row.message}"].append(row.solver)
            remarks = [(f"{', '.join(names)}: {text}",) for text, names in solvers.items()]
            if more := self.wrong + self.failed - len(self.problems):
                remarks.append((f"... and {more} more. With -o FILE, every row says why.",))
            tables.append(Table(remarks, title="Wrong or failed"))
        return tables
