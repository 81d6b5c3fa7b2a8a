"""Checking a format: round trips, and damaged files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from mazecore import FormatError, Grid, Source
from mazecore.api.load import HEAD
from mazecore.api.save import differences
from mazecore.api.transform import check_maze
from mazecore.testing.battery import Case, battery, thin_grid
from mazecore.testing.common import WORKS, sample_cases, tallied
from mazecore.testing.report import Report
from mazecore.testing.subject import Subject

ROUND_TRIP = "it reads back what it writes"
READS = "it reads a file of its own kind"
SNIFFS = "its sniffer knows its own files, and never fails"
DAMAGE = "a damaged file gets a FormatError"

_JUNK = [
    b"\n",
    b"\0" * 300,
    b"\xff\xfe\xfd",
    b"Dear reader,\nthis is no maze.\n",
    b"[" * 5000,
    b"1,2",
]
# A format may well have no place for these. Writing then needs --lossy.
_OPTIONAL = {"costs", "start", "goals", "marks", "estimates"}


def check(subject: Subject) -> Report:
    writes = hasattr(subject.plugin.load(), "write")
    if writes and hasattr(subject.plugin.load(), "left_out"):
        return _check_writing(subject)
    reads = [READS] if subject.mazes or not writes else []
    report = Report(subject, [*[ROUND_TRIP] * writes, *reads, SNIFFS, DAMAGE])
    random = Random(subject.seed)
    files = _round_trips(subject, report, random) if writes else []
    files += [_sample(subject, report, Path(path)) for path in subject.mazes]
    if not (writes or files):
        report.remarks.append(
            "It writes no files, so it had none to read. Name one with --maze FILE."
        )
    for data in [*_JUNK, *(damaged for file in files[-8:] for damaged in _damage(file, random))]:
        what = f"the bytes {data!r:.70}"
        with report.trying(SNIFFS, what, [SNIFFS]):
            if not 0 <= subject.make().sniff(data[:HEAD], "maze") <= 1:
                report.fail(SNIFFS, f"On {what}, sniff() is not from 0 to 1.")
        with report.trying(DAMAGE, what, [DAMAGE]), suppress(FormatError):
            subject.make().read(Source(data, max_positions=100_000))
    if not files:  # a reader that refuses everything refuses junk too
        report.narrow([SNIFFS, DAMAGE], "on junk alone")
    return report


def _check_writing(subject: Subject) -> Report:
    """A format with `left_out` is only written, so nothing can be read back."""
    report = Report(subject, [WORKS])
    cases = [case for case in sample_cases(subject) if not case.disguise]
    for case in cases:
        with report.trying(WORKS, case.name):
            if not (isinstance(data := subject.make().write(case.plan), bytes) and data):
                report.fail(
                    WORKS, f"On {case.name}, write() gave {data!r:.60}, not a file's bytes."
                )
    return tallied(report, len(cases))


def _sample(subject: Subject, report: Report, path: Path) -> bytes:
    source = Source.from_file(path)
    with report.trying(READS, str(path), [READS]):
        check_maze(subject.make().read(source))
        if not subject.make().sniff(source.data[:HEAD], source.name) > 0:
            report.fail(SNIFFS, f"sniff() gives 0 for {path}.")
    return source.data


def _round_trips(subject: Subject, report: Report, random: Random) -> list[bytes]:
    contest = thin_grid(random, 16, 16).replace(
        start=(15, 0), goals=[(7, 7), (7, 8), (8, 7), (8, 8)]
    )
    # Thin walls have no gap to squeeze through, so formats of cells cannot keep the rule `always`.
    cases = [
        case
        for case in battery(subject.seed, rounds=5)
        if not case.disguise and getattr(case.plan, "diagonal", None) != "always"
    ]
    files, cannot_hold = [], set()
    for case in [*cases, Case("a contest maze", contest)]:
        with report.trying(ROUND_TRIP, case.name, [ROUND_TRIP]):
            format = subject.make()
            data = format.write(case.plan)
            if not isinstance(data, bytes):
                raise TypeError(f"write() gave {type(data).__name__}, not bytes")
            files.append(data)
            lost, _ = differences(case.plan, format, data)
            cannot_hold |= _OPTIONAL.intersection(lost)
            wrong = [what for what in lost if what not in _OPTIONAL]
            if wrong := wrong or ["start"] * _moves_the_start(case, format, data):
                message = f"On {case.name}, it lost the {' and '.join(wrong)}. It wrote:"
                report.fail(ROUND_TRIP, message, *data[:400].decode(errors="replace").splitlines())
            if not format.sniff(data[:HEAD], "maze") > 0:
                report.fail(SNIFFS, f"sniff() gives 0 for what it wrote for {case.name}.")
    if not files:
        report.fail(ROUND_TRIP, "It refused to write any maze.")
    if cannot_hold:
        report.remarks.append(f"It cannot always hold: {', '.join(sorted(cannot_hold))}.")
    return files


def _moves_the_start(case: Case, format: Any, data: bytes) -> bool:
    """Leaving the start out is a limit. Marking it in another place is a fault."""
    back, plan = format.read(Source(data, start_given=True)), case.plan
    if not (isinstance(plan, Grid) and isinstance(back, Grid) and back.cols == plan.cols):
        return False
    guessed = back.origin.start in ("convention", "border gaps")
    return back.has_start and not guessed and back.start != plan.start


def _damage(data: bytes, random: Random) -> Iterator[bytes]:
    for _ in range(4):
        at = random.randrange(len(data) or 1)
        yield data[:at] or b" "
        yield data[:at] + random.randbytes(1) + data[at + 1 :]
        yield data[:at] + data[at + 1 :] or b" "
