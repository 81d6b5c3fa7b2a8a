from collections import Counter
from typing import Any

from attrs import frozen

from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, unreported
from mazecore.kit.analyses.reports import Table
from mazecore.kit.messages import plural


@frozen
class Region:
    """How many states it has, the first in reading order, and what it holds."""

    size: int
    first: Any
    start: bool
    goals: int


@frozen
class Partition:
    """The regions, the largest first."""

    count: int
    connected: bool | None
    """Whether the start shares a region with a goal. None if there is no start, or no goal."""
    regions: list[Region]
    _groups: dict[Any, int] = unreported()
    _network: Network = unreported()

    def tables(self) -> list[Table]:
        summary = [("regions", self.count), ("start and goal share one", self.connected)]
        rows = [(n, r.size, r.first, r.start, r.goals) for n, r in enumerate(self.regions, 1)]
        return [Table(summary), Table(rows, ("region", "size", "first", "start", "goals"))]

    def figure(self) -> Figure:
        title = plural(self.count, "region")
        return self._network.figure(title, groups=self._groups, grouped_as="regions")


@frozen
class Regions:
    """Find the connected regions by union-find, and whether the start and a goal share one.

    A one-way move joins its two ends like any other. The time is all but linear.
    """

    def __call__(self, maze: Any) -> Partition:
        network = Network.of(maze)
        graph, sets = network.graph, network.regions()
        roots = {node: sets.find(node) for node in graph.nodes}

        sizes = Counter(roots.values())
        firsts: dict[Any, Any] = {}
        for node, root in roots.items():
            firsts.setdefault(root, graph.layout[node] if network.grid else node)
        if network.grid:  # most of a grid's positions lie inside corridors
            for corridor in network.corridors:
                root = roots[corridor.a]
                sizes[root] += len(corridor.through) - 2
                firsts[root] = min(firsts[root], *corridor.through)

        home = {roots[graph.start]} if graph.has_start else set()
        goals = Counter(roots[goal] for goal in graph.goals)
        places = {root: place for place, (root, _) in enumerate(sizes.most_common())}
        return Partition(
            len(places),
            not home.isdisjoint(goals) if home and goals else None,
            [Region(sizes[root], firsts[root], root in home, goals[root]) for root in places],
            {node: places[root] for node, root in roots.items()},
            network,
        )
