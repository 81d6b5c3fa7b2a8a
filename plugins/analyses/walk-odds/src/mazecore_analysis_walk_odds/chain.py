"""A random walk as a Markov chain."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from mazecore import Graph, Grid, Mesh, Move, Queue, Unsuitable, base_of
from mazecore.kit.analyses.junctions import JunctionGraph
from mazecore.kit.analyses.network import as_graph, explore

GOAL = 0

MOST_STATES = 2_500_000
# Junctions are what a sparse solver pays for. It copes with many on a grid, which is flat, but
# on a tangled graph it is no quicker than a dense one.
MOST_JUNCTIONS_IN_A_GRID = 1_100_000
MOST_JUNCTIONS_IN_A_GRAPH = 5_000


@frozen
class Chain:
    """The states that a walk can reach, numbered from the nearest to a goal to the farthest.

    All the goals are the one state `GOAL`, which comes first. All the states from which no goal
    can be reached are the one state `lost`, which comes last. A walk ends at either.
    """

    targets: list[list[int]]
    """For each state, where each of its moves leads. They are equally likely."""
    remaining: list[int]
    """For each state but `lost`, the fewest steps to a goal."""
    start: int

    @property
    def lost(self) -> int:
        return len(self.remaining)

    @property
    def fewest_steps(self) -> int | None:
        return None if self.start == self.lost else self.remaining[self.start]

    @staticmethod
    def of(maze: Any) -> Chain:
        is_flat = isinstance(base_of(maze), Grid | Mesh)
        if not isinstance(maze, Grid | Graph | JunctionGraph):
            maze = as_graph(maze)
        _check_size(maze, is_flat)
        goal = object()  # stands for them all

        def onward(state: Any) -> list[Move[Any]]:
            return [] if maze.is_goal(state) else maze.moves(state)

        reached = set(explore(maze.start, onward, Queue(), "never"))
        reached.difference_update(maze.goals)

        def backward(state: Any) -> list[Move[Any]]:
            return [
                (via, source, cost)
                for end in (maze.goals if state is goal else [state])
                for via, source, cost in maze.moves_into(end)
                if source in reached
            ]

        hopeful = explore(goal, backward, Queue(), "never")
        numbers = {state: n for n, state in enumerate(hopeful)} | dict.fromkeys(maze.goals, GOAL)
        lost = len(hopeful)
        targets = [
            [numbers.get(to, lost) for _, to, _ in maze.moves(state)]
            for state in hopeful
            if state is not goal
        ]
        remaining = [node.depth for node in hopeful.values()]
        return Chain([[], *targets, []], remaining, numbers.get(maze.start, lost))


def _check_size(maze: Grid | Graph[Any] | JunctionGraph, is_flat: bool) -> None:
    if isinstance(maze, Grid):
        states, most = maze.floor.count(1), MOST_JUNCTIONS_IN_A_GRID
        junctions = maze.exits.translate(bytes(x.bit_count() > 2 for x in range(256))).count(1)
    else:
        states = len(maze.nodes)
        most = MOST_JUNCTIONS_IN_A_GRID // 10 if is_flat else MOST_JUNCTIONS_IN_A_GRAPH
        junctions = sum(
            len({other for _, other, _ in maze.moves(node) + maze.moves_into(node)}) > 2
            for node in maze.nodes
        )
    for what, found, limit in (("states", states, MOST_STATES), ("junctions", junctions, most)):
        if found > limit:
            raise Unsuitable(
                f"walk-odds takes up to {limit:,} {what}, and this maze has {found:,}. "
                "To try single walks, use `maze run --solver random-walk`."
            )
