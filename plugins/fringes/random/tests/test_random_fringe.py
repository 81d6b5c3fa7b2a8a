from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from mazecore import Graph, Grid, solve
from support import assert_legal, graphs, grids, least


@given(grids() | graphs(), st.integers())
def test_it_finds_a_route_exactly_when_there_is_one(maze, seed):
    result = solve(maze, fringe="random", seed=seed)
    assert result.status == ("unreachable" if least(maze) is None else "solved")
    if result.path:
        assert_legal(maze, result)


def test_every_node_is_as_likely_as_the_next():
    star = Graph([("hub", tip) for tip in "abc"], start="hub", goals=list("abc"))
    ends = Counter(solve(star, fringe="random", seed=seed).path[-1] for seed in range(300))
    assert all(70 < ends[tip] < 130 for tip in "abc")


def test_the_seed_decides_the_search():
    room = Grid(9, 9, start=(0, 0), goals=[(8, 8)])
    first, again, other = (solve(room, fringe="random", seed=seed) for seed in (1, 1, 2))
    assert first == again != other
