from __future__ import annotations

from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from mazecore import Grid, Unsuitable, UsageError, option
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, unreported
from mazecore.kit.analyses.reports import Report, Table
from mazecore.kit.messages import number

if TYPE_CHECKING:
    from mazecore_analysis_all_pairs.floyd_warshall import Routes

MOST_NODES = 1000
_WIDEST_TABLE = 30


@frozen
class Pairs(Report):
    """Every least cost, the farthest pair, and one route: the one asked for, or else theirs."""

    diameter: float
    """The greatest of the least costs, among the pairs that have a route."""
    farthest: tuple[Any, Any]
    connected: bool
    """Whether a route leads from every node to every other."""
    path: list[Any]
    cost: float
    distances: dict[Any, dict[Any, float]] = field(repr=False)
    """`distances[a][b]` is the least cost from `a` to `b`: infinity if there is no route."""
    _routes: Routes = unreported()
    _network: Network = unreported()

    def route(self, source: Any, target: Any) -> list[Any]:
        """The nodes of a cheapest route, both ends included. Empty if there is none."""
        return self._routes.between(source, target)

    def tables(self) -> list[Table]:
        source, target = self.farthest
        route = f"{', '.join(map(str, self.path))} (cost {number(self.cost)})"
        summary = [
            ("diameter", f"{number(self.diameter)}, from {source} to {target}"),
            ("connected", self.connected),
            ("route", route if self.path else "none"),
        ]
        if len(self.distances) > _WIDEST_TABLE:
            return [Table([*summary, ("distances", "too many for a table; --json has them all")])]
        rows = [
            (node, *(None if cost == inf else cost for cost in costs.values()))
            for node, costs in self.distances.items()
        ]
        return [Table(summary), Table(rows, ("from", *map(str, self.distances)))]

    def figure(self) -> Figure:
        title, notes = f"Diameter {number(self.diameter)}", {}
        if self.path:
            costs = self.distances[self.path[0]]
            notes = {node: number(costs[node]) for node in self.path}
            title += f"; from {self.path[0]} to {self.path[-1]} costs {number(self.cost)}"
        marked = self._network.cheapest(pairwise(self.path))
        return self._network.figure(title, marked, "route", notes=notes)


@frozen
class AllPairs:
    """Find the least cost between every two junctions, and the farthest pair, by Floyd-Warshall.

    It takes O(V^3), so it refuses more than 1,000 nodes.
    """

    route_from: str | None = option(None, "With --route-to: show the route from this node.")
    route_to: str | None = option(None, "With --route-from: show the route to this node.")

    def __attrs_post_init__(self) -> None:
        if (self.route_from is None) != (self.route_to is None):
            raise UsageError("a route has two ends. Give both --route-from and --route-to.")

    def __call__(self, maze: Any) -> Pairs:
        if isinstance(maze, Grid):  # its junctions and dead ends can be counted in an instant
            forks = maze.exits.translate(bytes(x.bit_count() not in (0, 2) for x in range(256)))
            _check_size(forks.count(1))
        network = Network.of(maze)
        nodes = network.graph.nodes
        _check_size(len(nodes))
        if not nodes:
            raise Unsuitable("the maze has no floor and no node, so there is no pair to measure.")
        asked = [_node(n, nodes) for n in (self.route_from, self.route_to) if n is not None]

        from mazecore_analysis_all_pairs.floyd_warshall import Routes

        routes = Routes(network)
        distances, (a, b) = routes.distances(), routes.farthest()
        source, target = asked or (a, b)
        return Pairs(
            distances[a][b],
            (a, b),
            all(inf not in costs.values() for costs in distances.values()),
            routes.between(source, target),
            distances[source][target],
            distances,
            routes,
            network,
        )


def _check_size(nodes: int) -> None:
    if nodes > MOST_NODES:
        raise Unsuitable(
            f"all-pairs takes up to {MOST_NODES:,} nodes, and this maze has at least {nodes:,}. "
            "For the costs from one place, use `maze analyze distances` with --start."
        )


def _node(name: str, nodes: tuple[Any, ...]) -> Any:
    for node in nodes:
        if str(node) == name:
            return node
    raise UsageError(f"there is no node {name!r}. `maze analyze junctions` lists the nodes.")
