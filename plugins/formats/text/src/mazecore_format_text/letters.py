"""Letters that are keys, doors or portals. They are floor, and are kept in `Grid.marks`."""

from collections import Counter
from collections.abc import Iterable, Sequence


def ends_among_letters(
    counts: Counter[str], usual: tuple[str, str], transforms: Sequence[str]
) -> tuple[str, str]:
    """The start and the goal of a drawing that may use `S`, `G` and `E` for doors.

    The `usual` pair counts only where its letters cannot be keys, doors or portals.
    """

    def has_key(door: str) -> bool:
        count = counts[door.lower()]
        return count > 0 and (count != 2 or "keys" in transforms)

    start = next((mark for mark in "@S" if mark in counts), "")
    goal = next((mark for mark in "GE" if mark in counts and not has_key(mark)), "")
    other_start, other_goal = (
        mark if counts[mark] == 1 and mark.swapcase() not in counts.keys() - {mark} else ""
        for mark in usual
    )
    if not start or ("portals" in transforms and "keys" not in transforms):
        return start or other_start, goal or other_goal
    return start, goal


def are_keys_and_doors(counts: Counter[str], has_walls: bool) -> bool:
    """Whether there is one start, each key stands once, and each door has its key."""
    start, goal = ends_among_letters(counts, ("", ""), ["keys"])
    letters = {c for c in counts if c.isalpha()} - {start, goal}
    keys, doors = set(filter(str.islower, letters)), set(filter(str.isupper, letters))
    if counts[start] != 1 or any(counts[key] > 1 for key in keys):
        return False
    if not doors:  # with no other wall, @ is one
        return has_walls and start == "@" and not goal and len(keys) > 1
    # Beside S and G, a g alone is more likely a slip than a key.
    return {door.lower() for door in doors} <= keys and (start == "@" or doors != {"G"})


def are_portals(characters: Iterable[str], counts: Counter[str]) -> bool:
    """Whether these are all letters that stand exactly twice."""
    return all(c.isalpha() and counts[c] == 2 for c in characters)
