"""What the checks of several kinds share."""

from __future__ import annotations

import random

from mazecore.testing.battery import Case, drawn, thin_grid
from mazecore.testing.report import Report
from mazecore.testing.subject import Subject

WORKS = "it ends on every maze, or refuses"
REPEATS = "the same seed gives the same result"


def sample_cases(subject: Subject) -> list[Case]:
    built_in = [*drawn(), Case("thin walls", thin_grid(random.Random(subject.seed), 4, 5))]
    return [*(built_in if subject.battery else ()), *subject.own_cases]


def tallied(report: Report, tried: int) -> Report:
    if report.refusals == tried:
        report.fail(WORKS, "It refused every time. Give it a maze that suits it, with --maze FILE.")
    return report
