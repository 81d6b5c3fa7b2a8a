import networkx
import pytest
from hypothesis import given

from mazecore import Grid, Unsuitable, generate, solve
from support import as_networkx, assert_legal, grid, grids, least


@given(grids(most=9))
def test_the_cost_is_the_least(maze):
    result = solve(maze, "dead-end-fill")
    assert result.cost == pytest.approx(least(maze))
    if result.path:
        assert_legal(maze, result)


@given(grids(most=9))
def test_with_no_goal_the_dead_ends_off_the_start_still_count_as_reached(maze):
    result = solve(maze.replace(goals=[]), "dead-end-fill")
    assert result.status == "unreachable"
    assert result.reached == 1 + len(networkx.descendants(as_networkx(maze), maze.start))


def test_without_loops_it_fills_everything_but_the_route_and_then_follows_that():
    maze, events = grid("S..../#.###/#...G/#.###"), []
    result = solve(maze, "dead-end-fill", watch=events.append)
    visits = [event.state for event in events if event.kind == "visit"]
    assert visits == [(0, 4), (3, 1), (0, 3), (0, 2), *result.path[:-1]]


@pytest.mark.parametrize("limit", range(10))
def test_the_limit_covers_the_filling_and_the_search_together(limit):
    result = solve(grid("S..../#.###/#...G/#.###"), "dead-end-fill", limit=limit)
    assert (result.status, result.expanded) == ("gave-up", limit)


def test_it_refuses_one_way_moves():
    with pytest.raises(Unsuitable, match="one-way"):
        solve(Grid(1, 2, passages=b"\2\0", start=(0, 0)), "dead-end-fill")


@pytest.mark.parametrize("shape", ["hex", "triangle", "polar"])
def test_on_a_perfect_maze_of_any_shape_only_the_route_is_left(shape):
    maze = generate("wilson", 6, shape=shape, seed=1)
    result = solve(maze, "dead-end-fill")
    assert result.path == solve(maze, "bfs").path
    assert (result.largest_fringe, result.reached) == (1, len(maze.passages))
