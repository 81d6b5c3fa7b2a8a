"""Checking a generator."""

from __future__ import annotations

import random

from mazecore import Grid
from mazecore.testing.common import REPEATS, WORKS, tallied
from mazecore.testing.oracle import best_route
from mazecore.testing.report import Report
from mazecore.testing.subject import Subject

SOLVABLE = "its mazes have a route"


def check(subject: Subject) -> Report:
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
    return tallied(report, len(sizes))
