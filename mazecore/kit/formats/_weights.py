"""For formats of graphs: which of an edge's named values is its cost."""

from __future__ import annotations

import re
from collections.abc import Iterable

from mazecore import Source
from mazecore.kit.formats._delimited import to_number

_SURE = ("weight", "cost", "distance", "dist", "length", "w")
_LIKELY = {*_SURE, "time", "duration", "minutes", "seconds", "km", "miles", "price", "value"}
_LABELS = {"id", "osmid", "key", "index", "label", "name", "source", "target", "from", "to"}


def words(name: str) -> set[str]:
    """The words of a name such as `travel_time` or `travelTime`."""
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}


def cost_name(source: Source, values: Iterable[tuple[str, object]]) -> str | None:
    """The name under which edges with these values have their costs, and a note if in doubt."""
    found: dict[str, None] = {}
    for name, value in values:
        if name not in found and (name.lower() in _SURE or to_number(str(value)) is not None):
            found[name] = None
    numbers = [name for name in found if words(name).isdisjoint(_LABELS)]
    sure = [name for wanted in _SURE for name in numbers if name.lower() == wanted]
    likely = sure + [name for name in numbers if name not in sure and words(name) & _LIKELY]
    if not likely:
        if numbers:
            source.note(f'every edge costs 1. If "{numbers[0]:.40}" is the cost, name it weight.')
        return None
    chosen, *others = likely
    if not (sure or others):
        source.note(f'read "{chosen:.40}" as the cost. If it is not, remove it.')
    note_other_costs(source, chosen, others)
    return chosen


def note_other_costs(source: Source, chosen: str, others: Iterable[str]) -> None:
    """Give a note if another of these names could as well be that of the cost."""
    if other := next((name for name in others if words(name) & _LIKELY), None):
        source.note(
            f'read "{chosen:.40}" as the cost, not "{other:.40}". '
            f'If that is wrong, remove "{chosen:.40}".'
        )
