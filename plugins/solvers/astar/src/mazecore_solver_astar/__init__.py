from typing import Any, Literal

from attrs import frozen

from mazecore import FringeSearch, Priority, Promises, option

# Counting the estimate a hair more makes the lower estimate win a tie. Unlike a second sort key,
# it also works when sums of sqrt 2 that are equal on paper differ in their last digits.
NUDGE = 1 + 1e-10


@frozen
class AStar(FringeSearch):
    """Visit the state with the least cost plus estimate. Finds a route of least cost.

    At worst O(E log V), like Dijkstra, but a good estimate spares most of the maze. The estimate
    must never be too high; it need not be consistent.
    """

    weight: float = option(
        1.0, "Multiply the estimate: quicker, but up to this many times the least cost.", least=0
    )
    ties: Literal["nearest", "first-in"] = option(
        "nearest", "Among equals, take the lowest estimate, or the first added."
    )

    revisit = "cheaper"
    engine_may_run = True

    @property
    def promises(self) -> Promises:
        return Promises(complete=True, least_cost=self.weight <= 1, needs=("estimate",))

    @property
    def trust(self) -> float:
        """How much the estimate counts for."""
        return self.weight * NUDGE if self.ties == "nearest" else self.weight

    def fringe(self) -> Priority[Any]:
        return Priority.by_total(self.trust)
