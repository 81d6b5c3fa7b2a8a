"""The basic checks for renderers, analyses and generators."""

from __future__ import annotations

import io
import json
import random
from typing import Any

from attrs import evolve

from mazecore import Event, Graph, Grid, Job, Maze, Origin, Queue, Result, Watcher, fringe_search
from mazecore.kit.data import plain
from mazecore.kit.reports import as_text
from mazecore.testing.battery import Case, drawn, thin_grid
from mazecore.testing.report import Report, Subject
from mazecore.testing.truth import best_route

WORKS = "it ends on every maze, or refuses"
SEARCHES = "it runs the search once"
ESCAPES = "users' text stays text"
REPEATS = "the same seed gives the same result"
SOLVABLE = "its mazes have a route"

_HOSTILE = "<marquee>\x1b[31m&"


def check_renderer(subject: Subject) -> Report:
    report = Report(subject, [WORKS, SEARCHES, ESCAPES])
    origin = Origin(name=_HOSTILE, format=_HOSTILE)
    cases = [
        *(case for case in _cases(subject) if not case.name.startswith(("a trap", "an open"))),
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
                    f"On {case.name}, a name's escape code got out. Use kit.words.printable.",
                )
    return _tallied(report, len(cases))


def check_analysis(subject: Subject) -> Report:
    report = Report(subject, [WORKS, REPEATS])
    cases = [case for case in _cases(subject) if not case.disguise]
    for case in cases:
        with report.trying(WORKS, case.name):
            answer = subject.make()(case.maze)
            if answer is None or not as_text(answer):
                report.fail(WORKS, f"On {case.name}, its report is empty.")
            if hasattr(answer, "figure"):
                answer.figure()
            if json.dumps(plain(answer)) != json.dumps(plain(subject.make()(case.maze))):
                report.fail(REPEATS, f"On {case.name}, two runs differ.")
    return _tallied(report, len(cases))


def check_generator(subject: Subject) -> Report:
    report = Report(subject, [WORKS, SOLVABLE, REPEATS])
    sizes = [(1, 1), (1, 7), (7, 1), (2, 2), (5, 8), (21, 13)]
    for rows, cols in sizes:
        what, before = f"{rows} by {cols}", random.getstate()
        with report.trying(WORKS, what):
            grid, again = (subject.make()(rows, cols, random.Random(subject.seed)) for _ in "12")
            if not isinstance(grid, Grid):
                raise TypeError(f"it returned {grid!r:.60}, not a Grid")
            if not (grid.has_start and best_route(grid).path):
                report.fail(SOLVABLE, f"On {what}, no route leads from a start to a goal.")
            if grid != again or random.getstate() != before:
                report.fail(REPEATS, f"On {what}, it drew on other randomness than it was given.")
    return _tallied(report, len(sizes))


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


def _cases(subject: Subject) -> list[Case]:
    return [*drawn(), Case("thin walls", thin_grid(random.Random(subject.seed), 4, 5))]


def _tallied(report: Report, tried: int) -> Report:
    if report.refusals == tried:
        report.fail(WORKS, "It refused every time.")
    elif report.refusals:
        report.remarks.append(f"It refused {report.refusals} of {tried}.")
    return report
