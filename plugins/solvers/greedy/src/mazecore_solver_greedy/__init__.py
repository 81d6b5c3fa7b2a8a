from operator import attrgetter
from typing import Any

from attrs import frozen

from mazecore import FringeSearch, Priority, Promises


@frozen
class Greedy(FringeSearch):
    """Visit the state that looks nearest the goal. Often quick; the route may be long.

    It forgets what a route has cost so far. O(V log V + E). Among equals, the first added wins.
    """

    promises = Promises(complete=True, needs=("estimate",))
    revisit = "never"

    def fringe(self) -> Priority[Any]:
        return Priority(attrgetter("estimate"))
