from typing import Any

from attrs import frozen

from mazecore import Move, Node, Priority, note
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, Span, explore, unreported
from mazecore.kit.analyses.reports import Report, Table
from mazecore.kit.messages import number


@frozen
class Tree(Report):
    """The corridors to keep, in the order chosen. `trees` is one for each separate region."""

    length: float
    edges: list[Span]
    trees: int
    _kept: dict[int, Any] = unreported()
    _network: Network = unreported()

    def tables(self) -> list[Table]:
        corridors = self._network.corridors
        whole = sum(corridor.length for corridor in corridors)
        summary = [
            ("length", f"{number(self.length)} of {number(whole)}"),
            ("edges", f"{len(self.edges)} of {len(corridors)}"),
            ("trees", self.trees),
        ]
        return [Table(summary), Table(self.edges, ("from", "to", "length"))]

    def figure(self) -> Figure:
        title = f"Minimum spanning tree, {number(self.length)} long"
        return self._network.figure(title, self._kept, "tree", by_length=True)


@frozen
class SpanningTree:
    """Find the least length of corridor that keeps every junction connected, by Prim's algorithm.

    Prim is the one loop with a fringe that gives the shortest corridor first, in O(E log V).
    Entry costs and the direction of one-way moves play no part.
    """

    def __call__(self, maze: Any) -> Tree:
        network = Network.of(maze)
        graph, corridors = network.graph, network.corridors
        if any(not c.length == c.cost == c.back for c in corridors):
            note("a spanning tree goes by length, and ignores entry costs and directions.")

        # A move is labelled with its corridor's index, since two nodes may share several.
        moves: dict[Any, list[Move[Any]]] = {node: [] for node in graph.nodes}
        for index, corridor in enumerate(corridors):
            moves[corridor.a].append((str(index), corridor.b, corridor.length))
            moves[corridor.b].append((str(index), corridor.a, corridor.length))

        def last_length(node: Node[Any]) -> float:
            return corridors[int(node.via)].length if node.via else 0

        joined: dict[Any, Node[Any]] = {}
        for root in (graph.start, *graph.nodes) if graph.has_start else graph.nodes:
            if root not in joined:
                joined |= explore(root, moves.__getitem__, Priority(last_length), "until-expanded")

        edges, kept = [], {}
        for node in joined.values():
            if node.parent and node.via:
                edges.append(Span(node.parent.state, node.state, last_length(node)))
                kept[int(node.via)] = node.parent.state
        length = sum(edge.length for edge in edges)
        return Tree(length, edges, len(joined) - len(edges), kept, network)
