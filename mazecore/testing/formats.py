"""Checking a format: round trips, and damaged files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from mazecore import FormatError, Grid, Source
from mazecore.api.load import HEAD
from mazecore.api.save import differences
from mazecore.testing.battery import Case, battery, thin_grid
from mazecore.testing.report import Report, Subject

ROUND_TRIP = "it reads back what it writes"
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
    report = Report(subject, [*[ROUND_TRIP] * writes, SNIFFS, DAMAGE])
    random = Random(subject.seed)
    files = _round_trips(subject, report, random) if writes else []
    for data in [*_JUNK, *(damaged for file in files[-8:] for damaged in _damage(file, random))]:
        what = f"the bytes {data!r:.70}"
        with report.trying(SNIFFS, what):
            if not 0 <= subject.make().sniff(data[:HEAD], "maze") <= 1:
                report.fail(SNIFFS, f"On {what}, sniff() is not from 0 to 1.")
        with report.trying(DAMAGE, what), suppress(FormatError):
            subject.make().read(Source(data, max_positions=100_000))
    return report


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
        with report.trying(ROUND_TRIP, case.name):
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
