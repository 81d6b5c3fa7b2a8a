import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazecore import DIRECTIONS, Graph, Grid, Turning, Unsuitable, solve
from support import as_networkx, assert_legal, graphs, grid, grids, least


@pytest.mark.parametrize("mazes", [grids(), graphs()], ids=["grids", "graphs"])
@given(data=st.data())
def test_the_cost_is_the_least(mazes, data):
    maze = data.draw(mazes)
    result = solve(maze, "bidirectional")
    assert result.cost == pytest.approx(least(maze))
    if result.path:
        assert_legal(maze, result)
        assert len(set(result.path)) == len(result.path)
    else:
        assert result.status == "unreachable"
        assert result.reached == 1 + len(networkx.descendants(as_networkx(maze), maze.start))


def test_it_does_not_stop_at_the_first_state_that_both_halves_reach():
    edges = [("S", "m", 6), ("m", "G", 6), ("S", "a", 4), ("a", "b", 3), ("b", "G", 4)]
    result = solve(Graph(edges, start="S", goals=["G"]), "bidirectional")
    assert (result.path, result.cost) == (("S", "a", "b", "G"), 11)


@given(grids(most=5), st.sampled_from([None, *DIRECTIONS]), st.sampled_from([0, 1, 1000]))
def test_it_searches_backwards_through_turns(base, facing, turn_cost):
    maze = Turning(base, turn_cost, facing)
    result = solve(maze, "bidirectional")
    assert result.cost == pytest.approx(solve(maze, "dijkstra").cost)
    if result.path:
        assert_legal(maze, result)


def test_in_the_open_it_expands_about_half_of_what_dijkstra_does():
    room = Grid(81, 81, start=(40, 30), goals=[(40, 50)])
    assert solve(room, "bidirectional").expanded < 0.6 * solve(room, "dijkstra").expanded


def test_a_maze_that_cannot_be_searched_backwards_is_refused():
    class Forwards:
        start, is_goal, moves = (0, 0), grid("S.G").is_goal, grid("S.G").moves

    with pytest.raises(Unsuitable, match="backwards"):
        solve(Forwards(), "bidirectional")
