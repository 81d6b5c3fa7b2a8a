"""Marking one answer. This runs in a judge's process, which starts another for the answer."""

from __future__ import annotations

import warnings
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

from mazecore import MazeError
from mazecore.kit.messages import number
from mazecore.testing import Report, run_checks
from mazecore_command_grade.assignment import Question
from mazecore_command_grade.pictures import picture_of
from mazecore_command_grade.submissions import Submission


@frozen
class Mark:
    points: float | None
    """None if the answer could not be judged, which is for the instructor to look into."""
    verdict: str
    report: str = ""
    cause: str | None = None
    picture: bytes | None = None
    """The failing maze, as SVG."""
    printed: str = ""


@frozen
class Grade:
    student: str
    marks: tuple[Mark, ...]

    @property
    def total(self) -> float:
        return sum(mark.points or 0 for mark in self.marks)


def not_judged(why: object) -> Mark:
    return Mark(None, f"It could not be judged: {why}")


def mark(question: Question, submission: Submission, draws: bool) -> Mark:
    files = submission.files
    if question.file not in files:
        return Mark(0, submission.problem or f"There is no {question.file} in this submission.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # notes on the mazes were shown as they were read
            return _marked(question, _checked(question, {**files, **question.files}), draws)
    except Exception as error:
        return not_judged(error if isinstance(error, MazeError) else repr(error))


def _checked(question: Question, files: dict[str, bytes]) -> Report:
    """In a new copy of the files, so that what one answer writes harms no other."""
    is_heuristic = question.held_to == "heuristic"
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        for name, data in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data)
        return run_checks(
            f"{question.file}:{question.function}",
            "heuristic" if is_heuristic else "solver",
            algorithm=None if is_heuristic else question.held_to,
            mazes=question.mazes,
            battery=question.built_in_mazes,
            transforms=question.transforms,
            diagonal=question.diagonal,
            options=question.options,
            seed=question.seed,
            limits=question.limits,
        )


def _marked(question: Question, report: Report, draws: bool) -> Mark:
    text, printed = str(report), report.printed
    for _, fault in report.failures():
        picture = picture_of(fault) if draws else None
        return Mark(0, fault.message, text, fault.cause, picture, printed)
    if report.refusals:
        return Mark(0, "It refused some of the mazes.", text, printed=printed)
    expanded = sum(measure.expanded for measure in report.measures)
    points, verdict = question.points_for(expanded), "Right."
    if question.bands:
        verdict = f"Right, with {expanded:,} expanded."
        for band in [band for band in question.bands if band.points > points][-1:]:
            verdict += f" With at most {band.expanded:,.0f} it would get {number(band.points)}."
    return Mark(points, verdict, text, printed=printed)
