from heapq import nsmallest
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
    _level: dict[S, Node[S]] = field(init=False, factory=dict)  # the best comes last
    _next_level: dict[S, Node[S]] = field(init=False, factory=dict)

    promises = Promises(complete=False)

    def push(self, node: Node[S]) -> None:
        # A state waits only once, by its cheapest route, or copies of it would crowd the beam.
        level = self._level if node.state in self._level else self._next_level
        if node.state not in level or node.cost < level[node.state].cost:
            level[node.state] = node

    def pop(self) -> Node[S]:
        if not self._level:
            waiting = self._next_level.values()
            kept = nsmallest(self.beam_width, waiting, key=lambda node: node.cost + node.estimate)
            self._level, self._next_level = {node.state: node for node in reversed(kept)}, {}
        _state, node = self._level.popitem()
        return node

    def __len__(self) -> int:
        return len(self._level) + min(len(self._next_level), self.beam_width)
