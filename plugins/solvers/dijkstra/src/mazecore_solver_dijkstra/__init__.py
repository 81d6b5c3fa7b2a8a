from typing import Any

from attrs import frozen

from mazecore import FringeSearch, Priority, Promises


@frozen
class Dijkstra(FringeSearch):
    """Visit the cheapest state first. Finds a route of least cost, in O(E log V).

    Also called uniform-cost search. Among equals, the state added first goes first.
    """

    promises = Promises(complete=True, least_cost=True)
    revisit = "cheaper"
    uses_estimate = False
    engine_may_run = True

    def fringe(self) -> Priority[Any]:
        return Priority.by_total(0)
