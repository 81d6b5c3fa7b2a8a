from typing import Any

from attrs import field, frozen

from mazecore import Position
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network, Span, unreported
from mazecore.kit.analyses.reports import Report, Table
from mazecore.kit.messages import number, plural


@frozen
class Reduction(Report):
    """The junction graph. `edges`, `costs` and `corridors` list the corridors in one order."""

    nodes: dict[Any, tuple[float, float] | None]
    edges: list[Span]
    length: float
    costs: list[tuple[float, float | None]] = field(repr=False)
    """What each costs from `a` to `b`, and back. None is for a way that is closed."""
    corridors: list[tuple[Position, ...]] = field(repr=False)
    """The positions of each, from `a` to `b`."""
    _network: Network = unreported()

    def tables(self) -> list[Table]:
        corridors = self._network.corridors
        if any(not c.length == c.cost == c.back for c in corridors):
            rows = [(c.a, c.b, c.length, c.cost, c.back) for c in corridors]
            edges = Table(rows, ("from", "to", "length", "cost", "cost back"))
        else:
            edges = Table(self.edges, ("from", "to", "length"))
        nodes = Table(list(self.nodes.items()), ("node", "position"), self._summary())
        return [nodes, edges]

    def figure(self) -> Figure:
        return self._network.figure(f"Junction graph: {self._summary()}")

    def _summary(self) -> str:
        size = f"{plural(len(self.nodes), 'node')} and {plural(len(self.edges), 'edge')}"
        return f"{size}, {number(self.length)} long in all"


@frozen
class Junctions:
    """Reduce a maze to a graph: its junctions and dead ends, and the corridors between them.

    It takes time in proportion to the size of the maze. A Graph is listed as it stands.
    """

    def __call__(self, maze: Any) -> Reduction:
        network = Network.of(maze)
        corridors, layout = network.corridors, network.graph.layout
        return Reduction(
            {node: layout.get(node) for node in network.graph.nodes},
            [Span.of(corridor) for corridor in corridors],
            sum(corridor.length for corridor in corridors),
            [(corridor.cost, corridor.back) for corridor in corridors],
            [corridor.through for corridor in corridors],
            network,
        )
