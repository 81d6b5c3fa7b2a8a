"""Random choices that come out the same on every Python.

For a given seed, Python promises the same numbers from `Random.random` alone. `choice`, `shuffle`
and `randrange` have changed before and may again, and a seed would then give another maze.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

__all__ = ["T", "pick", "shuffled"]

T = TypeVar("T")


def pick(items: Sequence[T], random: Random) -> T:
    """One of the items, each as likely as any other."""
    return items[int(random.random() * len(items))]


def shuffled(items: Iterable[T], random: Random) -> list[T]:
    """The items in a random order."""
    return sorted(items, key=lambda _: random.random())
