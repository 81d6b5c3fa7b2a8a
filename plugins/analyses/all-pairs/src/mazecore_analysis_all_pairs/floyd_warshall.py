"""Floyd-Warshall, with its two inner loops done by NumPy."""

from typing import Any

import numpy as np

from mazecore import UsageError
from mazecore.kit.analyses.network import Network

# A saving in the last digits is rounding. Taking it could send a route round a free loop for ever.
_ROUNDING = 1 + 1e-12


class Routes:
    """The least cost from every node to every other, and the last node but one of each route."""

    def __init__(self, network: Network) -> None:
        self._nodes = network.graph.nodes
        self._index = {node: index for index, node in enumerate(self._nodes)}
        size = len(self._nodes)
        costs = np.full((size, size), np.inf)
        np.fill_diagonal(costs, 0)
        for node, a in self._index.items():
            for _, to, cost in network.graph.moves(node):
                costs[a, self._index[to]] = min(costs[a, self._index[to]], cost)
        previous = np.indices((size, size), np.int32)[0]

        for middle in range(size):
            detour = costs[:, middle, None] + costs[middle]
            better = detour * _ROUNDING < costs
            np.copyto(costs, detour, where=better)
            np.copyto(previous, previous[middle].copy(), where=better)
        self._costs, self._previous = costs, previous

    def distances(self) -> dict[Any, dict[Any, float]]:
        rows = zip(self._nodes, self._costs.tolist(), strict=True)
        return {node: dict(zip(self._nodes, row, strict=True)) for node, row in rows}

    def farthest(self) -> tuple[Any, Any]:
        """The pair whose route costs most; the last among equals."""
        greatest = self._costs[np.isfinite(self._costs)].max()
        source, target = np.argwhere(self._costs == greatest)[-1]
        return self._nodes[source], self._nodes[target]

    def between(self, source: Any, target: Any) -> list[Any]:
        for node in (source, target):
            if node not in self._index:
                raise UsageError(f"there is no node {node!r}. The keys of `distances` are nodes.")
        first, path = self._index[source], [self._index[target]]
        if self._costs[first, path[-1]] == np.inf:
            return []
        while path[-1] != first:
            path.append(self._previous[first, path[-1]])
        return [self._nodes[index] for index in reversed(path)]
