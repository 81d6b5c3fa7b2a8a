"""What the mouse believes: the walls that it has seen, and the flood of distances among them."""

from collections.abc import Callable, Collection, Iterable
from heapq import heapify, heappop, heappush
from math import inf

from mazecore import DIRECTIONS, Diagonal, Grid, Position

_BACK = {(-way.rows, -way.cols): way.bit for way in DIRECTIONS.values()}


class Chart:
    """An empty room at first. Walls are only ever added, so distances only ever rise.

    Inside, a position is its index in reading order.
    """

    def __init__(self, rows: int, cols: int, diagonal: Diagonal) -> None:
        self._cols = cols
        self._exits = bytearray(Grid(rows, cols, diagonal=diagonal).exits)
        self._ways = [[w for w in DIRECTIONS.values() if exits & w.bit] for exits in range(256)]
        self._offsets = [[way.rows * cols + way.cols for way in ways] for ways in self._ways]
        self._visited: set[int] = set()
        self._targets: set[int] = set()
        self._distance: list[float] = []
        self._doubtful: list[int] = []  # those that may have lost their way downhill

    def aim_at(self, targets: Iterable[Position]) -> None:
        """Flood the whole chart from these positions."""
        self._targets = {row * self._cols + col for row, col in targets}
        self._distance = [inf] * len(self._exits)
        self._flood([(0, index) for index in self._targets])

    def unvisited(self) -> list[Position]:
        return [divmod(i, self._cols) for i in range(len(self._exits)) if i not in self._visited]

    def stand_at(
        self, position: Position, open_ways: Collection[str], is_floor: Callable[[Position], bool]
    ) -> None:
        """Draw the walls round a position. A wall tile next to it is solid on every side."""
        row, col = position
        here = row * self._cols + col
        self._visited.add(here)
        if here in self._targets:
            self._targets.remove(here)
            self._doubtful.append(here)
        for way in self._ways[self._exits[here]]:
            if way.name not in open_ways:
                there = here + way.rows * self._cols + way.cols
                if is_floor((row + way.rows, col + way.cols)):
                    self._close(here, way.bit)
                else:
                    self._close(there, self._exits[there])

    def downhill(self, position: Position) -> list[str]:
        """The moves that lead one step nearer a target. There are none if no target is in reach."""
        row, col = position
        here = row * self._cols + col
        if not self._is_fed(here):
            self._flood_again()
        nearer = self._distance[here] - 1
        return [
            way.name
            for way in self._ways[self._exits[here]]
            if self._distance[here + way.rows * self._cols + way.cols] == nearer < inf
        ]

    def _close(self, here: int, bits: int) -> None:
        self._doubtful.append(here)
        self._exits[here] &= ~bits
        for way in self._ways[bits]:
            there = here + way.rows * self._cols + way.cols
            self._exits[there] &= ~_BACK[way.rows, way.cols]
            self._doubtful.append(there)

    def _is_fed(self, here: int) -> bool:
        """Whether the flood still comes here from a neighbour that is one step nearer."""
        distance = self._distance
        nearer = distance[here] - 1
        for offset in self._offsets[self._exits[here]]:
            if distance[here + offset] == nearer:
                return True
        return here in self._targets

    def _flood_again(self) -> None:
        """Drain the part that new walls have cut off from the flood, and fill it from its shore."""
        distance, drained = self._distance, []
        while self._doubtful:
            here = self._doubtful.pop()
            if distance[here] < inf and not self._is_fed(here):
                distance[here] = inf
                drained.append(here)
                self._doubtful += [here + offset for offset in self._offsets[self._exits[here]]]
        self._flood(
            [
                (distance[here + offset] + 1, here)
                for here in drained
                for offset in self._offsets[self._exits[here]]
                if distance[here + offset] < inf
            ]
        )

    def _flood(self, front: list[tuple[float, int]]) -> None:
        """Spread over the dry positions from these, each given with its distance."""
        distance = self._distance
        heapify(front)
        while front:
            steps, here = heappop(front)
            if distance[here] == inf:
                distance[here] = steps
                for offset in self._offsets[self._exits[here]]:
                    if distance[here + offset] == inf:
                        heappush(front, (steps + 1, here + offset))
