from bisect import insort
from typing import Generic

from attrs import define, field

from mazecore import Node, Promises, S, option


@define
class Beam(Generic[S]):
    """Go breadth first, but keep only the best few nodes of each level. It is not complete.

    The best have the least cost plus estimate; among equals, the first added. The rest are
    dropped, and the only route may go with them: then the search gives up.
    """

    beam_width: int = option(10, "How many nodes of each level to keep.", least=1)
    dropped_by_push: list[Node[S]] = field(init=False, factory=list)
    """The nodes that the latest push left no room for."""
    _level: dict[S, Node[S]] = field(init=False, factory=dict)  # the best comes last
    _next_level: list[Node[S]] = field(init=False, factory=list)  # the best comes first
    _kept: dict[S, Node[S]] = field(init=False, factory=dict)  # the same nodes, by state
    _arrivals: dict[S, int] = field(init=False, factory=dict)

    promises = Promises(complete=False)

    def push(self, node: Node[S]) -> None:
        # A state waits only once, by its cheapest route, or copies of it would crowd the beam.
        rival = self._level.get(node.state) or self._kept.get(node.state)
        if rival and rival.cost <= node.cost:
            self.dropped_by_push = [node]
            return
        self.dropped_by_push = [rival] if rival else []
        if node.state in self._level:
            self._level[node.state] = node
            return
        if rival:
            self._next_level.remove(rival)
        self._arrivals.setdefault(node.state, len(self._arrivals))
        self._kept[node.state] = node
        insort(self._next_level, node, key=self._rank)
        if len(self._next_level) > self.beam_width:
            self.dropped_by_push = [self._kept.pop(self._next_level.pop().state)]

    def pop(self) -> Node[S]:
        if not self._level:
            self._level = {node.state: node for node in reversed(self._next_level)}
            self._next_level, self._kept, self._arrivals = [], {}, {}
        _state, node = self._level.popitem()
        return node

    def __len__(self) -> int:
        return len(self._level) + len(self._next_level)

    def _rank(self, node: Node[S]) -> tuple[float, int]:
        return node.cost + node.estimate, self._arrivals[node.state]
