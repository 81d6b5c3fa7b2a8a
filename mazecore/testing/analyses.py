"""Checking an analysis."""

from __future__ import annotations

import json

from mazecore.kit.analyses.reports import as_text
from mazecore.kit.json_data import plain
from mazecore.testing.common import REPEATS, WORKS, sample_cases, tallied
from mazecore.testing.report import Report
from mazecore.testing.subject import Subject


def check(subject: Subject) -> Report:
    report = Report(subject, [WORKS, REPEATS])
    cases = [case for case in sample_cases(subject) if not case.disguise]
    for case in cases:
        with report.trying(WORKS, case.name):
            answer = subject.make()(case.maze)
            if answer is None or not as_text(answer):
                report.fail(WORKS, f"On {case.name}, its report is empty.")
            if hasattr(answer, "figure"):
                answer.figure()
            if json.dumps(plain(answer)) != json.dumps(plain(subject.make()(case.maze))):
                report.fail(REPEATS, f"On {case.name}, two runs differ.")
    return tallied(report, len(cases))
