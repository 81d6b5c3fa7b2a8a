"""Where kernels run: in Python as they are, or compiled by an engine.

A kernel is a plain function on flat arrays. A library is a module that has `kernels`, the module of
those functions, and `rehearse(runtime)`, which calls each of them with every type of argument that
it will ever get. That lets an engine compile them all ahead of their use.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Runtime:
    """Runs kernels in Python. An engine that compiles them overrides every member."""

    name = "flat"

    def __init__(self, library: ModuleType) -> None:
        self.kernels: Any = library.kernels

    def array(self, buffer: Any, typecode: str) -> Any:
        """A buffer as the kernels index it."""
        view: Any = memoryview(buffer)
        return view.cast("B").cast(typecode) if view.nbytes else view

    def table(self, rows: Sequence[Sequence[Any]], width: int, typecode: str) -> Any:
        """A few rows of numbers, which the kernels go through in order."""
        return rows

    def heap(self, old: Any, waiting: int, more: int, *, buckets: bool = False) -> tuple[Any, int]:
        """A priority queue that holds the `waiting` entries of `old`, and how many more it takes,
        which is at least `more`.

        Its items are (key, ticket, entry), and only the entry of one that is popped may be used.
        `buckets` promises whole keys, never below the last one popped nor more than 255 above it.
        """
        return (old if waiting else []), 1 << 30


def compiled_as(other: Callable[..., Any]) -> Callable[[F], F]:
    """Have an engine compile `other` in place of this function, which is quicker in Python."""

    def mark(function: F) -> F:
        function.compiled_as = other  # type: ignore[attr-defined]
        return function

    return mark
