from operator import attrgetter

from mazecore import Priority, Promises, S


class PriorityFringe(Priority[S]):
    """Take the cheapest node: Dijkstra's order. Try it with --revisit never to see that fail."""

    promises = Promises(complete=True, least_cost=True)

    def __init__(self) -> None:
        super().__init__(attrgetter("cost"))
