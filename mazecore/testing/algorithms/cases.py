"""The mazes for a textbook search. Their costs add up exactly, so no tie depends on rounding."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from random import Random

from mazecore import Graph
from mazecore.testing.battery import Case, Guessing, from_rows, random_grid, with_estimates

_DRAWN = {
    "a corridor": "S.G",
    "a start beside the goal": "SG",
    "a start that is walled in": "S#G",
    "a sealed goal": "S.#G",
    "a sealed room": "S.#G/..##",
    "two ways to go": "...S..G",
    "a small room": "S../..G",
    "a maze with costs": "S9G/...",
    "several goals": "G...S.G",
    "loops": "S..../.#.#./...../.#.#./....G",
    "an open room": "...../.S.../...../...G./.....",
    "a trap that faces the start": "......./.####../S...#.G/.####../.......",
}

INCONSISTENT = Case(
    "an estimate that is admissible but not consistent",
    Graph(
        [("s", "a", 1), ("s", "b", 3), ("a", "b", 1), ("b", "g", 3)],
        directed=True,
        start="s",
        goals=["g"],
        estimates={"s": 0, "a": 4, "b": 0, "g": 0},
    ),
)


@lru_cache(maxsize=2)
def cases(seed: int) -> tuple[Case, ...]:
    """The smallest come first, since a maze on which a search hangs cannot be made smaller."""
    random = Random(seed)
    found = [Case(name, from_rows(rows)) for name, rows in _DRAWN.items()]
    found.append(Case("a start on the goal", from_rows("S.", goals=[(0, 0)])))
    detour = [("a", "b", 1), ("a", "c", 5), ("b", "c", 1), ("c", "d", 1), ("a", "d", 9)]
    found.append(Case("a graph", Graph(detour, start="a", goals=["d"]), with_estimates))
    for number in range(24):
        size = 3 + number // 6
        found += [
            Case("a random maze", random_grid(random, size)),
            Case("a random maze with costs", random_grid(random, size, (1, 1, 2, 5, 9))),
            Case("a random graph", _graph(random, size + 1, (1, 2, 3, 5, 9)), with_estimates),
            Case("a random graph", _graph(random, size + 3, (0.5, 1, 2, 4, 7)), with_estimates),
        ]
    diamond = Graph([("a", "b"), ("a", "c"), ("b", "d"), ("c", "d")], start="a", goals=["d"])
    found.append(Case("a graph with ties", diamond, Guessing))
    found += [Case("a random graph", _graph(random, 7, (1, 1, 2)), Guessing) for _ in range(6)]
    return tuple(found)


def _graph(random: Random, size: int, costs: tuple[float, ...]) -> Graph[str]:
    """No two edges join the same nodes, so that a list of states is a whole route."""
    nodes = "abcdefghijkl"[:size]
    pairs = random.sample(list(combinations(nodes, 2)), 3 * size // 2)
    edges = [(*pair, random.choice(costs)) for pair in pairs]
    return Graph(edges, nodes=nodes, directed=random.random() < 0.3, start="a", goals=[nodes[-1]])
