import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazecore import Grid, Unsuitable, solve
from support import assert_legal, grid, grids, least

pytest.importorskip("mazecore_solver_jps")


@pytest.mark.parametrize("rule", ["clear", "cut", "always"])
@settings(max_examples=100)
@given(maze=grids(most=14, costs=False, thin=False), order=st.permutations(range(4)))
def test_the_cost_is_the_least_under_every_diagonal_rule(rule, maze, order):
    maze = maze.replace(diagonal=rule, order=[maze.order[index] for index in order])
    result = solve(maze, "jps")
    assert result.cost == pytest.approx(least(maze))
    if result.path:
        assert_legal(maze, result)
    else:
        assert result.status == "unreachable"


def test_an_empty_room_takes_two_jumps_and_the_path_has_every_step():
    result = solve(Grid(300, 200, start=(0, 0), goals=[(299, 199)], diagonal="clear"), "jps")
    assert (result.expanded, result.steps) == (2, 299)


def test_the_tables_of_one_search_leave_no_goal_behind_for_the_next():
    room = grid("S..G...", diagonal="clear")
    assert solve(room, "jps").steps == 3
    assert solve(room.replace(goals=[(0, 6)]), "jps").expanded == 1


@pytest.mark.parametrize(
    ("maze", "why"),
    [
        (grid("S.G"), "--diagonal clear"),
        (grid("S2G", diagonal="cut"), "cost 1"),
        (Grid(1, 2, passages=b"\0\0", thin=True, start=(0, 0), diagonal="cut"), "thin walls"),
        (Grid(1, 2, passages=b"\2\0", start=(0, 0), diagonal="cut"), "one-way"),
    ],
)
def test_it_refuses_a_grid_on_which_jumping_is_wrong(maze, why, flag_wording):
    with pytest.raises(Unsuitable, match=why):
        solve(maze, "jps")
