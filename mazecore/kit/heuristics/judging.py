"""Whether an estimate is admissible and consistent."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import frozen

from mazecore.kit.heuristics.true_costs import TrueCosts

__all__ = ["Drop", "Judgement", "Overestimate", "judge"]


@frozen
class Overestimate:
    """A state whose estimate is more than its true cost to a goal."""

    state: Any
    estimate: float
    true_cost: float


@frozen
class Drop:
    """A move along which the estimate falls by more than the move costs."""

    source: Any
    target: Any
    cost: float
    source_estimate: float
    target_estimate: float


@frozen
class Judgement:
    """The lists have the worst first."""

    estimates: dict[Any, float]
    true_cost: Callable[[Any], float]
    overestimates: list[Overestimate]
    drops: list[Drop]

    @property
    def admissible(self) -> bool:
        return not self.overestimates

    @property
    def consistent(self) -> bool:
        """With no drop, an overestimate can come only from a goal whose estimate is not 0."""
        return not (self.drops or self.overestimates)


def judge(maze: Any, estimate: Callable[[Any], float]) -> Judgement:
    """Look at every state and move of a finite maze. A difference that is only rounding is none."""
    true_costs = TrueCosts(maze)
    true_cost = true_costs.to(true_costs.goals)
    h = {state: estimate(state) for state in true_costs.states}
    over = [Overestimate(s, h[s], true_cost(s)) for s in h if _exceeds(h[s], true_cost(s))]
    drops = [
        Drop(a, b, cost, h[a], h[b])
        for a in h
        for _, b, cost in maze.moves(a)
        if _exceeds(h[a], cost + h[b])
    ]
    over.sort(key=lambda each: each.true_cost - each.estimate)
    drops.sort(key=lambda each: each.cost + each.target_estimate - each.source_estimate)
    return Judgement(h, true_cost, over, drops)


def _exceeds(value: float, bound: float) -> bool:
    return value > bound + 1e-9 * max(bound, 1)
