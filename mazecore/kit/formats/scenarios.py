"""Moving AI scenario lists: questions to ask of a map, each with its published answer."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, partial
from pathlib import Path, PureWindowsPath

from attrs import frozen

from mazecore import FormatError, Position, Source
from mazecore.kit.formats.text import decode, peek

__all__ = ["Query", "is_scenario", "read_scenario", "scenario_entries"]

_VERSION = re.compile(r"\s*version[\s,;]+\d[\d.]*[\s,;]*", re.IGNORECASE)
_SIZED, _UNSIZED = (  # version 0 has no width and height
    re.compile(
        r"\s*(\d{1,9})\s+(\S(?:.{0,999}?\S)??)"
        + r"\s+(\d{1,9})" * numbers
        + r"\s+(\d{1,15}(?:\.\d{0,30})?(?:[eE][-+]?\d\d?)?)\s*"
    )
    for numbers in (6, 4)
)
_LENGTH = re.compile(r"\d[ \t]+(\d+)(?:\.(\d*))?[ \t]*$")
_PLAIN = re.compile(rb"[\t\n\r -~]*")
# Lengths were added up with a rounded sqrt 2, so the last of many decimals cannot be trusted.
_DRIFT = 1e-7


@frozen(kw_only=True)
class Query:
    """One line of a scenario list. Its length is with `diagonal="clear"`."""

    line: int
    bucket: int
    map: Path
    rows: int | None
    """The size that the list states, if any. If the map has another, the positions do not fit."""
    cols: int | None
    start: Position
    goal: Position
    length: float
    tolerance: float
    """How far the true least cost may be from `length`, given how the list rounds."""


def is_scenario(head: bytes) -> bool:
    """Whether a file that starts with these bytes is a scenario list."""
    lines = peek(head).lstrip().split("\n")
    if _VERSION.fullmatch(lines[0]):
        return True
    query = _pattern(lines).fullmatch(lines[0])  # the oldest lists have no version line
    return query is not None and query[2].lower().endswith(".map")


def read_scenario(path: str | os.PathLike[str]) -> Iterator[Query]:
    """The queries of a `.scen` file, made one at a time. A bad line raises `FormatError`."""
    for entry in scenario_entries(path):
        if isinstance(entry, FormatError):
            raise entry
        yield entry


def scenario_entries(path: str | os.PathLike[str]) -> Iterator[Query | FormatError]:
    """For each line, its query or what is wrong with it. Only an unreadable file raises."""
    path = Path(path)
    source = Source(b"", str(path))
    decimals, digits = _precision(_lines(path))
    pattern = _pattern(_lines(path))
    find = cache(lambda stated: _find_map(path, stated))
    for number, line in enumerate(_lines(path), 1):
        if not line.strip() or _VERSION.fullmatch(line):
            continue
        if not (query := pattern.fullmatch(line)):
            count, size = ("nine", " width, height,") if pattern is _SIZED else ("seven", "")
            yield source.error(
                f"this is not a query. A query has {count} fields: bucket, map,{size} "
                "start x, start y, goal x, goal y and length.",
                number,
            )
            continue
        bucket, stated, *numbers, length = query.groups()
        *stated_size, start_x, start_y, goal_x, goal_y = map(int, numbers)
        if (found := find(stated)) is None:
            yield source.error(f"the map {stated} is not there. Put it beside this list.", number)
            continue
        # A list has either fixed decimals or fixed significant digits, with end zeros dropped.
        last_place = -decimals if decimals else Decimal(length).adjusted() + 1 - digits
        yield Query(
            line=number,
            bucket=int(bucket),
            map=found,
            rows=stated_size[1] if stated_size else None,
            cols=stated_size[0] if stated_size else None,
            start=(start_y, start_x),
            goal=(goal_y, goal_x),
            length=float(length),
            tolerance=10.0**last_place / 2 + float(length) * _DRIFT,
        )


def _pattern(lines: Iterable[str]) -> re.Pattern[str]:
    """The form of a list's queries. Its beginning decides, so a later short line is an error."""
    for line in filter(str.strip, lines):
        if not _VERSION.fullmatch(line):
            return _UNSIZED if _UNSIZED.fullmatch(line) and not _SIZED.fullmatch(line) else _SIZED
        if re.search("[1-9]", line):
            break
    return _SIZED


def _lines(path: Path) -> Iterator[str]:
    """A list may have millions of lines, so one in plain ASCII, as they come, is never held."""
    try:
        with path.open("rb") as stream:
            plain = all(map(_PLAIN.fullmatch, iter(partial(stream.read, 1 << 16), b"")))
        if plain:
            with path.open(encoding="ascii") as text:
                yield from text
        else:
            yield from decode(Source(path.read_bytes(), str(path))).split("\n")
    except OSError as error:
        problem = f"cannot be read ({error.strerror}). Name a scenario list."
        raise FormatError(problem, str(path)) from None


def _precision(lines: Iterable[str]) -> tuple[int, int]:
    """The decimals that every length has (or 0), and the most significant digits that any has."""
    decimals, digits = set(), 0
    for length in filter(None, map(_LENGTH.search, lines)):
        whole, fraction = length.groups("")
        decimals.add(len(fraction))
        digits = max(digits, len((whole + fraction).lstrip("0")))
    return decimals.pop() if len(decimals) == 1 else 0, max(digits, 6)


def _find_map(scenario: Path, stated: str) -> Path | None:
    """The stated path from the list's folder or any above it, or else fewer of its folders."""
    parts = [part for part in PureWindowsPath(stated).parts if "\\" not in part]
    here = scenario.parent
    above = [here.joinpath(*[".."] * up) for up in range(len(here.resolve().parts))]
    places = [folder.joinpath(*parts) for folder in (above if len(parts) > 1 else ())]
    places += [folder.joinpath(*parts[at:]) for folder in above[:2] for at in range(len(parts))]
    places += [here / ".." / folder / name for folder in ("map", "maps") for name in parts[-1:]]
    places += [folder.joinpath(*parts) for folder in above]  # a bare name
    places.append(Path(stated))  # a full path, or one from the current folder
    return next((place for place in places if os.path.isfile(place)), None)
