"""Awkward mazes: some drawn to catch one mistake, and many random ones from a seed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any, TypeAlias

from attrs import field, frozen

from mazecore import DIRECTIONS, Diagonal, Graph, Grid, Move
from mazecore.testing.oracle import best_route


@frozen
class Room:
    """A state that can be hashed and compared for equality, and nothing more."""

    name: str

    def __repr__(self) -> str:
        return self.name


@frozen
class Bare:
    """A graph that offers only the three members of the Maze protocol."""

    _graph: Graph[str]

    @property
    def start(self) -> Room:
        return Room(self._graph.start)

    def is_goal(self, state: Room) -> bool:
        return self._graph.is_goal(state.name)

    def moves(self, state: Room) -> Iterator[Move[Room]]:
        return ((via, Room(name), cost) for via, name, cost in self._graph.moves(state.name))


@frozen
class Guessing(Bare):
    """The same, with an estimate: half of the true cost."""

    _known: dict[Room, float] = field(factory=dict, eq=False)

    def estimate(self, state: Room) -> float:
        if state not in self._known:
            cost = best_route(self._graph.replace(start=state.name)).cost
            self._known[state] = 1000 if cost is None else cost / 2
        return self._known[state]


Plan: TypeAlias = Grid | Graph[str]


@frozen
class Case:
    """A maze to try. `disguise` hides a graph's extra abilities."""

    name: str
    plan: Plan
    disguise: type[Bare] | None = None

    @property
    def maze(self) -> Any:
        plan = self.plan
        return self.disguise(plan) if self.disguise and isinstance(plan, Graph) else plan


def _drawn(rows: str, **settings: Any) -> Grid:
    return Grid.from_text(rows.replace("/", "\n"), **settings)


SEALED = Case("a sealed goal", _drawn("S.#G/..##"))
# Longer than Python's recursion limit.
CORRIDOR = Case("a very long corridor", _drawn("S" + "." * 1100 + "G"))


def drawn() -> list[Case]:
    """The mazes that are the same for every seed."""
    diamond = Graph(
        [("a", "b", 1), ("a", "c", 5), ("b", "c", 1), ("c", "d", 1), ("a", "d", 9)],
        start="a",
        goals=["d"],
    )
    return [
        Case("a start beside the goal", _drawn("SG")),
        Case("a start on the goal", _drawn("S./..", goals=[(0, 0)])),
        Case("a start that is walled in", _drawn("S#G")),
        SEALED,
        Case("a maze with no goal", _drawn("S../.#.")),
        Case("a maze that is not square", _drawn("S.#.G/#...#")),
        Case("loops", _drawn("S..../.#.#./...../.#.#./....G")),
        Case("an open room", _drawn("....../.S..../....../....G./......")),
        Case("a goal on an island", _drawn("S..../...../..G../...../.....")),
        Case("a trap that faces the start", _drawn("......./.####../S...#.G/.####../.......")),
        Case(
            "a detour that looks worse",
            _drawn("......../.######./S.....#G/.####.#./.####.#./.####..."),
        ),
        Case("costs", _drawn("S99G/.##./....")),
        Case("costs below 1", Grid(2, 5, costs=[1] * 5 + [0.1] * 5, start=(0, 0), goals=[(0, 4)])),
        Case("several goals", _drawn("G....S..G/.#######./....G....")),
        Case("corners", _drawn("S#./..G", diagonal="clear")),
        Case("corners that may be cut", _drawn("S#./..G", diagonal="cut")),
        Case("a squeeze between walls", _drawn("S#./#../..G", diagonal="always")),
        Case("an open room with diagonals", _drawn("S..../...../....G", diagonal="clear")),
        Case("a graph", diamond),
        Case("a maze that is no grid", diamond, Bare),
        Case("a maze that is no grid, with an estimate", diamond, Guessing),
    ]


def battery(seed: int, rounds: int = 30) -> list[Case]:
    """The drawn mazes, then random ones that grow."""
    random, cases = Random(seed), drawn()
    for number in range(rounds):
        size = 3 + 5 * number // rounds
        rule: Diagonal = random.choice(("clear", "clear", "cut", "always"))
        graph = _graph(random, size + 1)
        cases += [
            Case("a random maze", _grid(random, size)),
            Case("a random maze with costs", _grid(random, size, prices=(1, 1, 2, 5, 9))),
            Case("a random maze with cheap tiles", _grid(random, size, prices=(0.25, 0.5, 1, 3))),
            Case("a random maze with diagonals", _grid(random, size, diagonal=rule)),
            Case("a random maze with diagonals and costs", _grid(random, size, (1, 2, 4), rule)),
            Case("a random maze with thin walls", thin_grid(random, size, random.randint(2, size))),
            Case("a random graph", graph, (None, Bare, Guessing)[number % 3]),
        ]
    # A slightly high estimate goes wrong only where rival routes are long and nearly as good.
    for number in range(rounds * 2):
        rule = "clear" if number % 3 == 2 else "never"
        cases.append(Case("a larger random maze", _crossing(random, 9 + number // 12, rule)))
    return cases + [_near_tie(toll, side) for toll in (2, 1.001) for side in (0, 1)]


def _near_tie(toll: float, side: int) -> Case:
    """A square ring whose two ways round differ only in a toll, just before the goal."""
    size, last = 14, 13
    places = list(product(range(size), repeat=2))
    floor = bytes(bool({0, last} & set(place)) for place in places)
    costs = [toll if place == (last - side, last - 1 + side) else 1 for place in places]
    ring = Grid(size, size, floor, costs=costs, start=(0, 0), goals=[(last, last)])
    return Case("two routes of nearly the same cost", ring)


def _crossing(random: Random, size: int, diagonal: Diagonal) -> Grid:
    """Scattered walls, with a route from one side to the other that has to go round them."""
    while True:
        start, goal = (random.randrange(size), 0), (random.randrange(size), size - 1)
        places = product(range(size), repeat=2)
        floor = bytes(place in (start, goal) or random.random() > 0.3 for place in places)
        grid = Grid(size, size, floor, start=start, goals=[goal], diagonal=diagonal)
        if (best_route(grid).cost or 0) > grid.estimate(start) + 1:
            return grid


def _grid(
    random: Random, size: int, prices: tuple[float, ...] = (1,), diagonal: Diagonal = "never"
) -> Grid:
    rows, cols = random.randint(size - 1, size), size
    places = list(product(range(rows), range(cols)))
    start, *goals = ends = random.sample(places, random.choice((2, 2, 2, 4)))
    density = random.choice((0.1, 0.25, 0.35))
    floor = bytes(place in ends or random.random() > density for place in places)
    costs = [random.choice(prices) for _ in places]
    return Grid(rows, cols, floor, costs=costs, start=start, goals=goals, diagonal=diagonal)


def thin_grid(random: Random, rows: int, cols: int) -> Grid:
    """Cells with random walls, from one corner to the other."""
    passages = bytearray(rows * cols)
    for index in range(rows * cols):
        for step, out, back in ((1, "right", "left"), (cols, "down", "up")):
            if index + step < len(passages) and random.random() < 0.7:
                passages[index] |= DIRECTIONS[out].bit
                passages[index + step] |= DIRECTIONS[back].bit
    goals = [(rows - 1, cols - 1)]
    return Grid(rows, cols, passages=passages, thin=True, start=(0, 0), goals=goals)


def _graph(random: Random, size: int) -> Graph[str]:
    nodes = "abcdefghijkl"[:size]
    edges = [(*random.sample(nodes, 2), random.randint(1, 9)) for _ in range(2 * size)]
    return Graph(edges, nodes=nodes, directed=random.random() < 0.4, start="a", goals=[nodes[-1]])
