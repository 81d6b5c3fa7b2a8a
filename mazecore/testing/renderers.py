"""Checking a renderer."""

from __future__ import annotations

import io
from typing import Any

from attrs import evolve

from mazecore import Event, Graph, Grid, Job, Maze, Origin, Queue, Result, Watcher, fringe_search
from mazecore.testing.battery import Case
from mazecore.testing.common import WORKS, sample_cases, tallied
from mazecore.testing.report import Report
from mazecore.testing.subject import Subject

SEARCHES = "it runs the search once"
ESCAPES = "users' text stays text"
_HOSTILE = "<marquee>\x1b[31m&"


def check(subject: Subject) -> Report:
    report = Report(subject, [WORKS, SEARCHES, ESCAPES])
    origin = Origin(name=_HOSTILE, format=_HOSTILE)
    cases = [
        *(
            case
            for case in sample_cases(subject)
            if not case.name.startswith(("a trap", "an open"))
        ),
        Case("a grid with an odd name", Grid.from_text("S.G", origin=origin)),
        Case("a graph with odd names", Graph([(_HOSTILE, "b")], start=_HOSTILE, goals=["b"])),
    ]
    for index, case in enumerate(cases):
        with report.trying(WORKS, case.name):
            draw, solver = subject.make(), _Stranger(terse=index % 3 == 2)
            data = io.BytesIO()
            out = io.TextIOWrapper(data, "utf-8", write_through=True)
            draw(Job(case.maze, solver, _HOSTILE), out)
            written = data.getvalue()
            if not written:
                report.fail(WORKS, f"On {case.name}, it wrote nothing.")
            if solver.runs != 1:
                report.fail(SEARCHES, f"On {case.name}, it called job.run() {solver.runs} times.")
            media_type = getattr(draw, "media_type", "text/plain")
            if media_type.endswith(("html", "xml")) and b"<marquee>" in written:
                report.fail(ESCAPES, f"On {case.name}, a name became markup. Escape it.")
            if b"\x1b[31m&" in written and not getattr(draw, "binary", False):
                report.fail(
                    ESCAPES,
                    f"On {case.name}, a name's escape code got out. Use kit.messages.printable.",
                )
    return tallied(report, len(cases))


class _Stranger:
    """A solver that no renderer knows. A terse one tells only which states it visits."""

    def __init__(self, terse: bool) -> None:
        self.terse, self.runs = terse, 0

    def __call__(
        self, maze: Maze[Any], *, watch: Watcher[Any] | None = None, limit: int | None = None
    ) -> Result[Any]:
        def tell(event: Event[Any]) -> None:
            if watch and not self.terse:
                watch(event)
            elif watch and event.kind in ("visit", "goal"):
                watch(Event(event.kind, event.state))

        self.runs += 1
        result = fringe_search(maze, Queue(), watch=tell, limit=limit)
        return evolve(result, reached=None, largest_fringe=None) if self.terse else result
