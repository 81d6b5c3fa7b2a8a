from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given

from mazecore import Graph, Grid, Turning, Unsuitable, solve
from support import assert_legal, graphs, grid, grids, least

two_way_mazes = grids() | graphs(directed=False)


@given(two_way_mazes)
def test_it_finds_a_route_exactly_when_there_is_one(maze):
    result = solve(maze, "tremaux")
    assert result.status == ("unreachable" if least(maze) is None else "solved")
    if result.path:
        assert_legal(maze, result)


@given(two_way_mazes)
def test_it_walks_no_passage_twice_in_the_same_direction(maze):
    events = []
    solve(maze, "tremaux", watch=events.append)
    steps = Counter(pairwise(e.state for e in events if e.kind in ("visit", "goal")))
    assert all(times == 1 for times in steps.values())
    assert all(b in [to for _, to, _ in maze.moves(a)] for a, b in steps)


def test_with_no_goal_it_walks_every_passage_there_and_back():
    result = solve(Grid(4, 5, start=(1, 1)), "tremaux")
    assert (result.status, result.expanded) == ("unreachable", 2 * (4 * 4 + 3 * 5))


@pytest.mark.parametrize(
    "maze",
    [
        Grid(1, 2, passages=b"\2\0", start=(0, 0), goals=[(0, 1)]),
        Graph([("a", "b")], directed=True, start="a", goals=["b"]),
        Turning(grid("S..G"), 1),
    ],
    ids=["grid", "graph", "turning"],
)
def test_it_refuses_one_way_moves(maze):
    with pytest.raises(Unsuitable, match="a way back"):
        solve(maze, "tremaux")
