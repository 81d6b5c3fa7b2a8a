"""What the checks of several kinds share."""

from __future__ import annotations

import random

from mazecore.testing.battery import Case, drawn, thin_grid
from mazecore.testing.report import Report, Subject

WORKS = "it ends on every maze, or refuses"
REPEATS = "the same seed gives the same result"


def sample_cases(subject: Subject) -> list[Case]:
    return [*drawn(), Case("thin walls", thin_grid(random.Random(subject.seed), 4, 5))]


def tallied(report: Report, tried: int) -> Report:
    if report.refusals == tried:
        report.fail(WORKS, "It refused every time.")
    elif report.refusals:
        report.remarks.append(f"It refused {report.refusals} of {tried}.")
    return report
