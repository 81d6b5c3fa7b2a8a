"""Mazes of named states and weighted edges."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from numbers import Real
from types import MappingProxyType
from typing import Any, Generic

from attrs import frozen

from mazecore.errors import UsageError, did_you_mean
from mazecore.notebook import show
from mazecore.origin import Origin
from mazecore.protocols import Move, S


@frozen
class Edge(Generic[S]):
    """A way from `a` to `b`, and back unless the graph is directed."""

    a: S
    b: S
    cost: float = 1


class Graph(Generic[S]):
    """A weighted graph, in which two nodes may share several edges. It never changes.

    edges    Each is `(a, b)`, `(a, b, cost)` or an `Edge`. Moves are offered in this order.
    nodes    Optional: nodes that have no edge, or the order in which to list them.
    layout   Optional: a (row, column) at which to draw each node.
    """

    def __init__(
        self,
        edges: Iterable[Edge[S] | Sequence[Any]] = (),
        *,
        nodes: Iterable[S] = (),
        directed: bool = False,
        start: S | None = None,
        goals: Iterable[S] = (),
        layout: Mapping[S, tuple[float, float]] | None = None,
        origin: Origin | None = None,
    ) -> None:
        self._edges: tuple[Edge[S], ...] = tuple(map(_edge, edges))
        self._directed = directed
        self._layout = dict(layout or {})
        self._origin = origin or Origin()
        self._out: dict[S, list[Move[S]]] = {node: [] for node in nodes}
        self._in: dict[S, list[Move[S]]] = {}
        for edge in self._edges:
            self._link(edge.a, edge.b, edge.cost)
            if not directed and edge.a != edge.b:
                self._link(edge.b, edge.a, edge.cost)
        self._ask(start, goals)

    @staticmethod
    def from_networkx(graph: Any, *, weight: str = "weight", **settings: Any) -> Graph[Any]:
        """The same graph. An edge with no `weight` costs 1. Pass `start=` and `goals=` too."""
        kept = {key: graph.graph[key] for key in ("start", "goals") if key in graph.graph}
        edges = graph.edges(data=weight, default=1)
        return Graph(edges, nodes=graph, directed=graph.is_directed(), **kept | settings)

    def to_networkx(self) -> Any:
        """A networkx multigraph, with costs as `weight` and the start and goals in `.graph`."""
        try:
            import networkx
        except ImportError:
            raise UsageError("this needs networkx: pip install networkx") from None
        kind = networkx.MultiDiGraph if self.directed else networkx.MultiGraph
        graph = kind(start=self._start, goals=list(self.goals))
        graph.add_nodes_from(self.nodes)
        graph.add_weighted_edges_from((edge.a, edge.b, edge.cost) for edge in self.edges)
        return graph

    def replace(
        self,
        *,
        start: S | None = None,
        goals: Iterable[S] | None = None,
        origin: Origin | None = None,
    ) -> Graph[S]:
        """The same edges with another question. It shares them, so it is cheap at any size."""
        graph: Graph[S] = object.__new__(Graph)
        vars(graph).update(vars(self), _origin=origin or self.origin)
        graph._ask(self._start if start is None else start, self.goals if goals is None else goals)
        return graph

    @property
    def start(self) -> S:
        if self._start is None:
            raise UsageError(
                f"{self.origin.name or 'the graph'} has no start. "
                "Give --start NODE and --goal NODE (in Python, start= and goals=)."
            )
        return self._start

    def is_goal(self, state: S) -> bool:
        return state in self._goals

    def moves(self, state: S) -> list[Move[S]]:
        return self._out[state].copy()

    def moves_into(self, state: S) -> list[Move[S]]:
        return self._in.get(state, []).copy()

    @property
    def has_start(self) -> bool:
        return self._start is not None

    @property
    def goals(self) -> tuple[S, ...]:
        return tuple(self._goals)

    @property
    def nodes(self) -> tuple[S, ...]:
        return tuple(self._out)

    @property
    def edges(self) -> tuple[Edge[S], ...]:
        return self._edges

    @property
    def directed(self) -> bool:
        return self._directed

    @property
    def layout(self) -> Mapping[S, tuple[float, float]]:
        return MappingProxyType(self._layout)

    @property
    def origin(self) -> Origin:
        return self._origin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        size = f"{len(self._out)} nodes and {len(self._edges)} edges"
        return f"<Graph of {size}, start {self._start!r}, goals {self.goals!r}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return show(self)

    def _key(self) -> tuple[object, ...]:
        return frozenset(self._out), self._edges, self._directed, self._start, self.goals

    def _link(self, a: S, b: S, cost: float) -> None:
        self._out.setdefault(a, []).append((f"to {b}", b, cost))
        self._out.setdefault(b, [])
        self._in.setdefault(b, []).append((f"to {b}", a, cost))

    def _ask(self, start: S | None, goals: Iterable[S]) -> None:
        if isinstance(goals, str):
            raise UsageError(f"goals come in a list: goals=[{goals!r}].")
        self._start = None if start is None else self._checked(start, "start")
        self._goals = dict.fromkeys(self._checked(goal, "goal") for goal in goals)

    def _checked(self, node: S, role: str) -> S:
        if node not in self._out:
            hint = did_you_mean(str(node), map(str, self._out))
            raise UsageError(f"the {role} {node!r} is not a node of the graph.{hint}")
        return node


def _edge(edge: Edge[S] | Sequence[Any]) -> Edge[S]:
    if not isinstance(edge, Edge):
        if isinstance(edge, str) or len(edge) not in (2, 3):
            raise UsageError(f"an edge is (a, b) or (a, b, cost), not {edge!r}.")
        edge = Edge(*edge)
    cost: object = edge.cost
    if not (isinstance(cost, Real) and 0 <= float(cost) < inf):
        raise UsageError(
            f"the edge from {edge.a!r} to {edge.b!r} costs {cost!r}. A cost is a number from 0 up."
        )
    return edge
