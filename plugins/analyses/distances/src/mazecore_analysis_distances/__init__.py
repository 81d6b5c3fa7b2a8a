from operator import attrgetter
from typing import Any

from attrs import frozen

from mazecore import Priority
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, explore, unreported
from mazecore.kit.analyses.reports import Report, Table
from mazecore.kit.messages import number


@frozen
class Distance:
    """The least cost of reaching a node, and the node before it. The start has none."""

    cost: float
    previous: Any


@frozen
class DistanceTable(Report):
    """The distance of each node that can be reached, in the order in which they were settled."""

    distances: dict[Any, Distance]
    unreachable: list[Any]
    _network: Network = unreported()

    def tables(self) -> list[Table]:
        rows = [
            (node, found.cost, found.previous)
            if (found := self.distances.get(node))
            else (node, None, "unreachable")
            for node in self._network.graph.nodes
        ]
        return [Table(rows, ("node", "cost", "previous"))]

    def figure(self) -> Figure:
        found, start = self.distances.items(), self._network.graph.start
        return self._network.figure(
            f"Least costs from {start}",
            self._network.cheapest((way.previous, node) for node, way in found if node != start),
            "cheapest routes",
            notes={node: number(way.cost) for node, way in found},
        )


@frozen
class Distances:
    """Give Dijkstra's table: each junction's least cost from the start, and the one before it.

    Of two routes that cost the same, the first found stays. It takes O(E log V).
    """

    def __call__(self, maze: Any) -> DistanceTable:
        network = Network.of(maze)
        graph = network.graph
        found = explore(graph.start, graph.moves, Priority(attrgetter("cost")), "cheaper")
        return DistanceTable(
            {
                state: Distance(node.cost, node.parent.state if node.parent else None)
                for state, node in found.items()
            },
            [state for state in graph.nodes if state not in found],
            network,
        )
