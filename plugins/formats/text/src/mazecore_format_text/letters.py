"""Letters that are keys, doors or portals. They are floor, and are kept in `Grid.marks`."""

from collections import Counter
from collections.abc import Iterable


def ends_among_letters(counts: Counter[str], has_portals: bool) -> tuple[str, str]:
    """The start and the goal of a drawing that may use `S`, `G` and `E` for doors.

    Either is empty if the drawing has none.
    """

    def has_key(door: str) -> bool:
        count = counts[door.lower()]
        return count > 0 and not (has_portals and count == 2)

    start = next((mark for mark in "@S" if mark in counts), "")
    return start, next((mark for mark in "GE" if mark in counts and not has_key(mark)), "")


def are_keys_and_doors(counts: Counter[str]) -> bool:
    """Whether there is one start, each key stands once, and each door has its key."""
    start, goal = ends_among_letters(counts, has_portals=False)
    letters = {c for c in counts if c.isalpha()} - {start, goal}
    keys, doors = set(filter(str.islower, letters)), set(filter(str.isupper, letters))
    if counts[start] != 1 or any(counts[key] > 1 for key in keys):
        return False
    if not doors:
        return start == "@" and not goal and len(keys) > 1
    # Beside S and G, a g alone is more likely a slip than a key.
    return {door.lower() for door in doors} <= keys and (start == "@" or doors != {"G"})


def are_portals(characters: Iterable[str], counts: Counter[str]) -> bool:
    """Whether these are all letters that stand exactly twice."""
    return all(c.isalpha() and counts[c] == 2 for c in characters)
