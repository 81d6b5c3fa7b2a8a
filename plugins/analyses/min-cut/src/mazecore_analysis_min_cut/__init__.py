from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import frozen

from mazecore import Move, Node, Queue, Unsuitable
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, Span, explore, unreported
from mazecore.kit.analyses.reports import Report, Table
from mazecore.kit.messages import plural


class Passage(NamedTuple):
    """A single move to close: between two positions of a Grid, or two nodes of a Graph."""

    source: Any
    target: Any


@frozen
class Cut(Report):
    """The corridors to cut, each from the start's side, and the passage to close in each."""

    size: int
    edges: list[Span]
    passages: list[Passage]
    start_side: list[Any]
    """The nodes that can still be reached."""
    _closed: dict[int, Any] = unreported()
    _network: Network = unreported()

    def tables(self) -> list[Table]:
        if not self.size:
            return [Table([("size", "0: no route leads to a goal as it is")])]
        rows = [
            (edge.a, edge.b, f"{passage.source} and {passage.target}")
            for edge, passage in zip(self.edges, self.passages, strict=True)
        ]
        return [Table([("size", self.size)]), Table(rows, ("from", "to", "close between"))]

    def figure(self) -> Figure:
        sides = dict.fromkeys(self._network.graph.nodes, 1) | dict.fromkeys(self.start_side, 0)
        title = f"Minimum cut: {plural(self.size, 'passage')}"
        return self._network.figure(title, self._closed, "cut", groups=sides, grouped_as="sides")


@frozen
class MinCut:
    """Find the fewest passages to close to seal off every goal, by Ford-Fulkerson.

    Each passage counts one, whatever it costs. Of the smallest cuts, this is the one nearest the
    start. It takes one breadth-first search for each passage of the cut, and one more.
    """

    def __call__(self, maze: Any) -> Cut:
        network = Network.of(maze)
        graph = network.graph
        start, goals = graph.start, set(graph.goals)
        if not goals:
            raise Unsuitable("the maze has no goal to seal off. Give one with --goal.")
        if start in goals:
            raise Unsuitable("the start is a goal, so no cut can part them. Give another --goal.")

        flow = _Flow(network)
        while True:
            reached = explore(start, flow.moves, Queue(), "never", until=goals)
            last = next(reversed(reached))
            if last not in goals:
                break
            flow.send(reached[last])

        # No more can flow, so every corridor that leads out of what was reached is full.
        edges, passages, closed = [], [], {}
        for index, (a, b, length, _, back, through) in enumerate(network.corridors):
            if back is not None and b in reached:
                a, b, through = b, a, through[::-1]
            if a in reached and b not in reached:
                edges.append(Span(a, b, length))
                passages.append(Passage(*through[:2]) if through else Passage(a, b))
                closed[index] = a
        side = [node for node in graph.nodes if node in reached]
        return Cut(len(edges), edges, passages, side, closed, network)


class _Flow:
    """A flow through corridors that carry one unit each, as a maze of the room that is left.

    Corridor i has two lanes: 2i runs from `a` to `b`, and 2i + 1 runs back.
    """

    def __init__(self, network: Network) -> None:
        self._room: list[int] = []
        self._lanes: dict[Any, list[tuple[int, Any]]] = {node: [] for node in network.graph.nodes}
        for index, corridor in enumerate(network.corridors):
            self._room += [1, 0 if corridor.back is None else 1]
            self._lanes[corridor.a].append((2 * index, corridor.b))
            self._lanes[corridor.b].append((2 * index + 1, corridor.a))

    def moves(self, node: Any) -> Iterator[Move[Any]]:
        return ((str(lane), to, 1) for lane, to in self._lanes[node] if self._room[lane])

    def send(self, goal: Node[Any]) -> None:
        """Send one unit along the route to `goal`. A later route may undo it by the other lane."""
        for lane in (int(node.via) for node in goal.lineage() if node.via):
            self._room[lane] -= 1
            self._room[lane ^ 1] += 1
