"""Moving AI scenario lists: questions to ask of a map, each with its published answer."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path, PureWindowsPath

from attrs import frozen

from mazecore import FormatError, Position, Source
from mazecore.kit.text import decode, peek

_VERSION = re.compile(r"\s*version[\s,;]+\d[\d.]*[\s,;]*", re.IGNORECASE)
_QUERY = re.compile(
    r"\s*(\d{1,9})\s+(\S(?:.{0,999}?\S)??)"
    + r"\s+(\d{1,9})" * 6
    + r"\s+(\d{1,15}(?:\.\d{0,30})?(?:[eE][-+]?\d\d?)?)\s*"
)
# Lengths were added up with a rounded sqrt 2, so the last of many decimals cannot be trusted.
_DRIFT = 1e-7


@frozen(kw_only=True)
class Query:
    """One line of a scenario list. Its length is with `diagonal="clear"`."""

    line: int
    bucket: int
    map: Path
    rows: int
    """The size that the list states. If the map has another, the positions do not fit it."""
    cols: int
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
    query = _QUERY.fullmatch(lines[0])  # the oldest lists have no version line
    return query is not None and query[2].lower().endswith(".map")


def read_scenario(path: str | os.PathLike[str]) -> Iterator[Query]:
    """The queries of a `.scen` file, made one at a time. A bad line raises `FormatError`."""
    path = Path(path)
    try:
        source = Source(path.read_bytes(), str(path))
    except OSError as error:
        problem = f"cannot be read ({error.strerror}). Name a scenario list."
        raise FormatError(problem, str(path)) from None
    text = decode(source)
    decimals, digits = _precision(text)
    find = cache(lambda stated: _find_map(path, stated))
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or _VERSION.fullmatch(line):
            continue
        if not (query := _QUERY.fullmatch(line)):
            raise source.error(
                "this is not a query. A query has nine fields: bucket, map, width, height, "
                "start x, start y, goal x, goal y and length.",
                number,
            )
        bucket, stated, *numbers, length = query.groups()
        cols, rows, start_x, start_y, goal_x, goal_y = map(int, numbers)
        if (found := find(stated)) is None:
            raise source.error(f"the map {stated} is not there. Put it beside this list.", number)
        # A list has either fixed decimals or fixed significant digits, with end zeros dropped.
        last_place = -decimals if decimals else Decimal(length).adjusted() + 1 - digits
        yield Query(
            line=number,
            bucket=int(bucket),
            map=found,
            rows=rows,
            cols=cols,
            start=(start_y, start_x),
            goal=(goal_y, goal_x),
            length=float(length),
            tolerance=10.0**last_place / 2 + float(length) * _DRIFT,
        )


def _precision(text: str) -> tuple[int, int]:
    """The decimals that every length has (or 0), and the most significant digits that any has."""
    lengths = re.findall(r"\d[ \t]+(\d+)(?:\.(\d*))?[ \t]*$", text, re.MULTILINE)
    decimals = {len(fraction) for _, fraction in lengths}
    digits = max((len((whole + fraction).lstrip("0")) for whole, fraction in lengths), default=0)
    return decimals.pop() if len(decimals) == 1 else 0, max(digits, 6)


def _find_map(scenario: Path, stated: str) -> Path | None:
    """The map where the list says, or else under fewer and fewer of the stated folders."""
    parts = [part for part in PureWindowsPath(stated).parts if "\\" not in part]
    here = scenario.parent
    places = [here.joinpath(*parts[first:]) for first in range(len(parts))]
    places += [here / ".." / place.relative_to(here) for place in places]
    places += [here / ".." / folder / name for folder in ("map", "maps") for name in parts[-1:]]
    return next((place for place in places if os.path.isfile(place)), None)
