from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazecore import Grid, UsageError, solve
from support import assert_legal, graphs, grid, grids, least


@pytest.mark.parametrize("revisit", ["never", "until-expanded", "cheaper"])
@given(maze=grids() | graphs(), width=st.integers(1, 3))
def test_it_never_calls_a_goal_unreachable_that_it_dropped_the_way_to(revisit, maze, width):
    result = solve(maze, fringe="beam", beam_width=width, revisit=revisit)
    if result.path:
        assert_legal(maze, result)
    elif least(maze) is not None:
        assert result.status == "gave-up"


@given(grids(costs=False, diagonals=False))
def test_a_beam_wide_enough_is_breadth_first(maze):
    assert solve(maze, fringe="beam", beam_width=50).steps == least(maze, weight=None)


def test_it_visits_as_many_nodes_of_each_level_as_it_is_wide():
    events = []
    room = Grid(20, 20, start=(0, 0), goals=[(19, 19)])
    solve(room, fringe="beam", beam_width=3, watch=events.append)
    assert max(Counter(e.cost for e in events if e.kind == "visit").values()) == 3


def test_a_narrow_beam_follows_the_estimate_into_a_dead_end():
    maze = grid(".S.#G/.###./.....")
    assert solve(maze, fringe="beam", beam_width=1).status == "gave-up"
    assert solve(maze, fringe="beam", beam_width=2).steps == 9


def test_a_beam_needs_some_width(flag_wording):
    with pytest.raises(UsageError, match="--beam-width must be at least 1"):
        solve(grid("S.G"), fringe="beam", beam_width=0)
