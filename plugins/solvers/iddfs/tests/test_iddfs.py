from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazecore import Graph, Grid, load, solve
from support import TEXTBOOK, assert_legal, graphs, grid, grids, least


@pytest.mark.parametrize(
    ("remember", "mazes"), [("states", grids() | graphs()), ("path", grids(3) | graphs(5))]
)
@given(data=st.data())
def test_the_steps_are_the_fewest(remember, mazes, data):
    maze = data.draw(mazes)
    result = solve(maze, "iddfs", remember=remember)
    assert result.steps == least(maze, weight=None)
    if result.path:
        assert_legal(maze, result)
    else:
        assert result.status == "unreachable"


@given(grids(thin=False, diagonals=False), st.integers(100, 140))
def test_the_steps_are_still_the_fewest_once_the_bound_takes_strides(room, length):
    corridor = pairwise([*range(length), room.start])
    edges = [(here, to) for here in room.positions() for _, to, _ in room.moves(here)]
    maze = Graph([*corridor, *edges], start=0, goals=room.goals, nodes=room.positions())
    assert solve(maze, "iddfs").steps == least(maze, weight=None)


def test_each_round_begins_again_and_goes_one_deeper():
    events = []
    solve(grid("S..G"), "iddfs", watch=events.append)
    assert [e.state[1] for e in events if e.kind == "visit"] == [0, 0, 1, 0, 1, 2, 0, 1, 2]


@pytest.mark.parametrize(
    ("maze", "steps"),
    [
        (load(TEXTBOOK), 40),
        (Grid(20, 20, start=(0, 0), goals=[(19, 19)]), 38),
        (
            grid("S" + "/".join(["." * 19] * 18) + "/..................##/..................#G"),
            None,
        ),
        (grid("S" + "." * 1999 + "G"), 2000),
    ],
    ids=["textbook", "room", "sealed", "corridor"],
)
def test_mazes_that_defeat_the_textbook_program_take_little_work(maze, steps):
    result = solve(maze, "iddfs", limit=12_000)
    assert (result.status, result.steps) == ("solved" if steps else "unreachable", steps)


def test_remembering_only_the_path_is_exponential_in_a_room():
    rooms = [Grid(side, side, start=(0, 0), goals=[(side - 1, side - 1)]) for side in (4, 5, 6)]
    counts = [solve(room, "iddfs", remember="path").expanded for room in rooms]
    assert all(more > 5 * fewer for fewer, more in pairwise(counts))
