"""The grades as a table, as Gradescope's results.json, and in a sentence."""

from __future__ import annotations

import csv
import json
from pathlib import Path
from statistics import mean
from textwrap import shorten
from typing import TextIO

from mazecore.kit.messages import number, plural, printable
from mazecore_command_grade.assignment import OTHER_COLUMNS, Assignment
from mazecore_command_grade.feedback import lines_of
from mazecore_command_grade.marking import Grade

_LONGEST_NOTE = 120  # characters


class Table:
    """One row for each student. A question that could not be judged has an empty cell."""

    def __init__(self, assignment: Assignment, out: TextIO) -> None:
        self._assignment, self._writer = assignment, csv.writer(out, lineterminator="\n")
        first, *others = OTHER_COLUMNS
        self._writer.writerow([first, *(_as_text(q.name) for q in assignment.questions), *others])

    def add(self, grade: Grade, page: str | None) -> None:
        lost: dict[str, list[str]] = {}
        for question, mark in zip(self._assignment.questions, grade.marks, strict=True):
            if mark.points != question.points:
                sentence = mark.cause.partition(". ")[0] if mark.cause else mark.verdict
                lost.setdefault(shorten(sentence, _LONGEST_NOTE).rstrip("."), []).append(
                    question.name
                )
        notes = " | ".join(f"{', '.join(names)}: {why}" for why, names in lost.items())
        points = ["" if mark.points is None else number(mark.points) for mark in grade.marks]
        totals = number(grade.total), number(self._assignment.points)
        texts = _as_text(page or ""), _as_text(notes)
        self._writer.writerow([_as_text(grade.student), *points, *totals, *texts])


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_for_gradescope(assignment: Assignment, grade: Grade, out: TextIO) -> None:
    tests: list[dict[str, object]] = []
    for question, mark in zip(assignment.questions, grade.marks, strict=True):
        printed = mark.printed and f"It printed:\n{mark.printed}"
        tests.append(
            {
                "name": question.name,
                "number": str(len(tests) + 1),
                "score": mark.points or 0,
                "max_score": question.points,
                "output": lines_of("\n\n".join(filter(None, (mark.verdict, mark.report, printed)))),
            }
        )
    json.dump({"score": grade.total, "tests": tests}, out, indent=2)
    out.write("\n")


def summary(assignment: Assignment, grades: list[Grade], feedback: Path | None) -> str:
    average = number(round(mean(grade.total for grade in grades), 2))
    text = f"Graded {plural(len(grades), 'submission')}"
    text += f": the mean is {average} of {number(assignment.points)}."
    if feedback:
        text += f" The feedback is in {feedback}."
    if unjudged := [g.student for g in grades if any(mark.points is None for mark in g.marks)]:
        text += f" Some answers could not be judged, and have no mark: see {', '.join(unjudged)}."
    return printable(text)
