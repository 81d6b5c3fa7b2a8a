from typing import Any

from attrs import frozen

from mazecore import Queue
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, explore, unreported
from mazecore.kit.analyses.reports import Report, Table


@frozen
class Depths(Report):
    """The generation of each node that can be reached, in the order of the search."""

    generations: dict[Any, int]
    unreachable: list[Any]
    _births: list[tuple[Any, Any]] = unreported()
    _network: Network = unreported()

    def tables(self) -> list[Table]:
        members: dict[int | None, list[str]] = {}
        for node in self._network.graph.nodes:
            members.setdefault(self.generations.get(node), []).append(str(node))
        order = dict.fromkeys([*self.generations.values(), None])
        rows = [(depth, ", ".join(members[depth])) for depth in order if depth in members]
        return [Table(rows, ("generation", "nodes"))]

    def figure(self) -> Figure:
        return self._network.figure(
            "Generations",
            self._network.cheapest(self._births),
            "breadth-first tree",
            notes={node: str(depth) for node, depth in self.generations.items()},
            groups={node: depth - 1 for node, depth in self.generations.items()},
            grouped_as="generations",
        )


@frozen
class Generations:
    """Number the junctions by breadth-first depth: the start is 1, its neighbours 2, and so on.

    It counts corridors, not their lengths, and takes O(V + E).
    """

    def __call__(self, maze: Any) -> Depths:
        network = Network.of(maze)
        graph = network.graph
        found = explore(graph.start, graph.moves, Queue(), "never")
        return Depths(
            {state: node.depth + 1 for state, node in found.items()},
            [state for state in graph.nodes if state not in found],
            [(node.parent.state, state) for state, node in found.items() if node.parent],
            network,
        )
