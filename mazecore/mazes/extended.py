"""A base for the most common kind of view: one whose states remember something more."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from attrs import asdict, frozen

from mazecore.search.result import Result


@frozen(slots=False)  # so that a subclass may have a cached_property
class Extended:
    """A view whose states are named tuples, each beginning with a state of `base`.

    Subclass it, and write `start` and `moves`. Each move must be one of `base`, with its label.
    The estimate of `base` is kept, so override it if a move can cost less than it does there.
    """

    base: Any

    def is_goal(self, state: Any) -> bool:
        return bool(self.base.is_goal(self.locate(state)))

    def locate(self, state: Any) -> Any:
        return state[0]

    def unfold(self, result: Result[Any]) -> tuple[Iterable[Any], Iterable[str]]:
        return map(self.locate, result.path), result.moves

    def nearest_to_goal(self, states: Iterable[Any]) -> Any:
        by_base = {self.locate(state): state for state in states}
        nearest = (
            self.base.nearest_to_goal(by_base) if hasattr(self.base, "nearest_to_goal") else None
        )
        if nearest is None or nearest in by_base:
            return by_base.get(nearest)
        some = next(iter(by_base.values()))  # `base` skips states, and has named one between two
        return type(some)(nearest, *some[1:])

    def __getstate__(self) -> dict[str, Any]:
        """Only the fields: whatever a subclass has cached is worked out again."""
        return asdict(self, recurse=False)

    # These two raise AttributeError, and so are absent, unless `base` has them.

    @property
    def estimate(self) -> Callable[[Any], float]:
        estimate = self.base.estimate
        return lambda state: estimate(state[0])

    @property
    def place(self) -> Callable[[Any], tuple[float, float]]:
        place = self.base.place
        return lambda state: place(state[0])
