from itertools import pairwise

import networkx
import pytest
from hypothesis import given

from mazecore import Grid, Unsuitable, solve
from support import as_networkx, assert_legal, grid, grids, least


def walk(maze):
    events = []
    solve(maze, "flood-fill", watch=events.append)
    return [event.state for event in events if event.kind in ("visit", "goal")]


@given(grids(most=9))
def test_it_finds_a_route_or_sees_all_that_can_be_reached(maze):
    result = solve(maze, "flood-fill")
    if least(maze) is None:
        assert result.status == "unreachable"
        assert result.reached == 1 + len(networkx.descendants(as_networkx(maze), maze.start))
    else:
        assert_legal(maze, result)


@given(grids(most=9, costs=False))
def test_each_step_is_on_a_shortest_route_by_what_it_has_seen_so_far(maze):
    truth = as_networkx(maze)
    belief = networkx.Graph(as_networkx(Grid(maze.rows, maze.cols, diagonal=maze.diagonal)))
    for here, there in pairwise(walk(maze)):
        for neighbour in list(belief[here]):
            if neighbour not in truth:
                belief.remove_node(neighbour)
            elif neighbour not in truth[here]:
                belief.remove_edge(here, neighbour)
        steps = networkx.multi_source_dijkstra_path_length(belief, maze.goals, weight=lambda *_: 1)
        assert here not in steps or steps[there] == steps[here] - 1


def test_it_walks_into_a_trap_that_it_cannot_yet_see():
    assert walk(grid("......./.####../S...#.G/.####.."))[:5] == [(2, c) for c in (0, 1, 2, 3, 2)]


def test_among_equals_it_goes_straight_on():
    result = solve(grid("S#../..../..../...G"), "flood-fill")
    assert result.moves == ("down",) * 3 + ("right",) * 3


def test_it_refuses_one_way_moves():
    with pytest.raises(Unsuitable, match="one-way"):
        solve(Grid(1, 2, passages=b"\2\0", start=(0, 0)), "flood-fill")
