import tracemalloc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazecore import Grid, Unsuitable, solve
from support import assert_legal, graphs, grid, grids, least

pytest.importorskip("mazecore_solver_ida_star")


class Guessing:
    """A graph with an estimate that is never too high, but is not consistent."""

    def __init__(self, graph, random):
        self.start, self.is_goal, self.moves = graph.start, graph.is_goal, graph.moves
        truth = {node: least(graph.replace(start=node)) or 0 for node in graph.nodes}
        self.estimate = {node: random.choice([0, cost]) for node, cost in truth.items()}.get


class EightPuzzle:
    def __init__(self, start):
        self.start = start

    def is_goal(self, board):
        return board == "12345678_"

    def moves(self, board):
        for name, (row, col), _ in ROOM.moves(divmod(board.index("_"), 3)):
            tile = board[3 * row + col]
            yield name, board.translate(str.maketrans("_" + tile, tile + "_")), 1

    def estimate(self, board):
        homes = ((index, int(tile) - 1) for index, tile in enumerate(board) if tile != "_")
        return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in homes)


ROOM = Grid(3, 3)


def uneven_room(side, seed, **settings):
    random = Random(seed)
    costs = [random.uniform(0.01, 5) for _ in range(side * side)]
    return Grid(side, side, costs=costs, start=(0, 0), **settings)


@pytest.mark.parametrize(("remember", "most"), [("states", 7), ("path", 3)])
@given(data=st.data())
def test_the_cost_is_the_least(remember, most, data):
    maze = data.draw(grids(most))
    result = solve(maze, "ida-star", remember=remember)
    assert result.cost == pytest.approx(least(maze))
    if result.path:
        assert_legal(maze, result)
    else:
        assert result.status == "unreachable"


@given(graphs(), st.randoms())
def test_the_estimate_need_not_be_consistent(graph, random):
    assert solve(Guessing(graph, random), "ida-star").cost == least(graph)


@settings(max_examples=12)
@given(st.integers(), st.sampled_from(["never", "clear"]))
def test_costs_that_all_differ_take_little_work_and_give_the_least(seed, diagonal):
    maze = uneven_room(20, seed, goals=[(19, 19)], diagonal=diagonal)
    assert solve(maze, "ida-star", limit=20_000).cost == pytest.approx(least(maze))


def test_a_large_room_with_no_goal_is_searched_whole_in_little_work():
    result = solve(uneven_room(40, 1), "ida-star", limit=50_000)
    assert (result.status, result.reached) == ("unreachable", 1600)


def test_a_hardest_eight_puzzle_takes_31_moves_and_memory_for_the_path_alone():
    tracemalloc.start()
    try:
        solve(EightPuzzle("1234567_8"), "ida-star")  # loading the plugin is not the search's memory
        tracemalloc.clear_traces()
        result = solve(EightPuzzle("8672543_1"), "ida-star", remember="path")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert result.steps == 31
    assert peak < 20 * result.expanded


def test_a_negative_cost_is_refused():
    class Downhill:
        start, is_goal, estimate = (0, 0), grid("S.G").is_goal, grid("S.G").estimate

        def moves(self, state):
            return [("right", (0, state[1] + 1), -1)]

    with pytest.raises(Unsuitable, match="costs -1"):
        solve(Downhill(), "ida-star")
