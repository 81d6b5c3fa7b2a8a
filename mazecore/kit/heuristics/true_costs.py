"""The true cost between states of any finite maze, to judge a heuristic by or to make one of."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from math import inf
from typing import Any

from mazecore import Grid, Move, Priority, distance_field
from mazecore.kit.analyses.network import explore
from mazecore.mazes.states import all_states

__all__ = ["TrueCosts"]

_WORTH_AN_ENGINE = 20_000  # positions


class TrueCosts:
    """Each method runs Dijkstra once, and returns a function of a state: infinity with no route."""

    def __init__(self, maze: Any) -> None:
        self.maze = maze

    @cached_property
    def states(self) -> list[Any]:
        return list(self.maze.states()) if isinstance(self.maze, Grid) else all_states(self.maze)

    @cached_property
    def goals(self) -> list[Any]:
        return list(filter(self.maze.is_goal, self.states))

    def to(self, targets: Iterable[Any]) -> Callable[[Any], float]:
        """The least cost from a state to any of the targets."""
        return self._search(list(targets), towards=True)

    def away_from(self, sources: Iterable[Any]) -> Callable[[Any], float]:
        """The least cost from any of the sources to a state."""
        return self._search(list(sources), towards=False)

    def _search(self, ends: list[Any], *, towards: bool) -> Callable[[Any], float]:
        maze = self.maze
        if ends and type(maze) is Grid and len(maze.floor) >= _WORTH_AN_ENGINE:
            return distance_field(maze, ends, towards=towards).costs.item
        onwards = self._moves_into.__getitem__ if towards else maze.moves
        before_all = object()

        def moves(state: Any) -> Iterable[Move[Any]]:
            return [("", end, 0) for end in ends] if state is before_all else onwards(state)

        nodes = explore(before_all, moves, Priority.by_total(0), "cheaper")
        costs = {state: node.cost for state, node in nodes.items()}
        return lambda state: costs.get(state, inf)

    @cached_property
    def _moves_into(self) -> dict[Any, list[Move[Any]]]:
        into = defaultdict(list)
        for state in self.states:
            for via, to, cost in self.maze.moves(state):
                into[to].append((via, state, cost))
        return into
