from itertools import product

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazecore import DIRECTIONS, Grid, solve, to_tiles
from support import assert_legal, grid, grids, least

hands = st.sampled_from(["left", "right"])


@given(st.randoms(use_true_random=True), hands, st.booleans())
def test_it_solves_every_maze_without_loops_from_anywhere(random, hand, as_tiles):
    lattice = networkx.grid_2d_graph(5, 6)
    for edge in lattice.edges.values():
        edge["weight"] = random.random()
    tree = networkx.minimum_spanning_tree(lattice)
    passages = bytes(
        sum(w.bit for w in DIRECTIONS.values() if (row + w.rows, col + w.cols) in tree[row, col])
        for row, col in product(range(5), range(6))
    )
    start, goal = random.sample(sorted(tree), 2)
    maze = Grid(5, 6, passages=passages, thin=True, start=start, goals=[goal])
    maze = to_tiles(maze) if as_tiles else maze
    assert solve(maze, "wall-follower", hand=hand).steps == least(maze)


@given(grids(), hands)
def test_it_ends_with_a_legal_route_or_gives_up(maze, hand):
    result = solve(maze, "wall-follower", hand=hand, limit=1000)
    assert result.expanded <= 4 * len(list(maze.positions()))
    if result.path:
        assert_legal(maze, result)
    else:
        assert result.status == "gave-up"


@pytest.mark.parametrize(("hand", "first"), [("left", "right"), ("right", "down")])
def test_the_hand_decides_the_way_round(hand, first):
    assert solve(grid("S../.#./..G"), "wall-follower", hand=hand).moves[0] == first


def test_it_notices_after_one_lap_that_it_is_circling():
    result = solve(grid("S..../...../..G../...../....."), "wall-follower")
    assert (result.status, result.expanded) == ("gave-up", 16)
    assert "circling" in result.message


def test_from_the_open_it_first_walks_to_a_wall():
    result = solve(grid("G..../...../..S../...../....."), "wall-follower", hand="left")
    assert result.moves == ("left", "left", "up", "up")
