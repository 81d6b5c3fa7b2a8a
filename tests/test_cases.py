"""Faults that users of other libraries have met. Each case holds for every solver it applies to."""

import math
import pickle
import random
import subprocess
import sys

import pytest

import mazecore
from mazecore import Grid, Unsuitable, solve
from support import assert_legal, grid, maze

SOLVERS = {plugin.name: plugin.load()().promises for plugin in mazecore.plugins("solver")}
ON_THE_GRID = [name for name, promises in SOLVERS.items() if not promises.any_angle]
COMPLETE = [name for name in ON_THE_GRID if SOLVERS[name].complete]
SHORTEST = [name for name in COMPLETE if SOLVERS[name].least_cost or SOLVERS[name].fewest_steps]
CHEAPEST = [name for name in COMPLETE if SOLVERS[name].least_cost]


def each(names, subject, **options):
    """The result of each of these solvers that does not refuse the maze."""
    results = {}
    for name in names:
        try:
            results[name] = solve(subject, name, **options)
        except Unsuitable:
            continue
    assert {"dijkstra", "astar"} <= results.keys()
    return results


def test_a_maze_need_not_be_square():
    assert {result.steps for result in each(SHORTEST, grid("S.#.G/#...#")).values()} == {6}


def test_a_start_on_the_goal_is_a_path_of_one_position():
    for name, result in each(SOLVERS, grid("S./..", goals=[(0, 0)])).items():
        assert (result.status, result.cost, result.path) == ("solved", 0, ((0, 0),)), name


def test_a_second_search_finds_the_grid_unchanged():
    corridor = grid("S.G")
    for _ in range(2):
        assert {result.steps for result in each(ON_THE_GRID, corridor, seed=1).values()} == {2}
    assert corridor == grid("S.G")


def test_a_very_long_route_can_be_printed_compared_and_pickled():
    names = [name for name in COMPLETE if name not in ("iddfs", "ida-star")]  # quadratic here
    for name, result in each(names, grid("S" + "." * 1999 + "G")).items():
        assert result.steps == 2000, name
        assert pickle.loads(pickle.dumps(result)) == result
        assert len(repr(result)) < 500


@pytest.mark.parametrize(
    ("drawing", "rule", "cost"),
    [
        ("S#./..G", "clear", 3),
        ("S#./..G", "cut", 1 + math.sqrt(2)),
        ("S#./#../..G", "clear", None),
        ("S#./#../..G", "cut", None),
        ("S#./#../..G", "always", 2 * math.sqrt(2)),
    ],
)
def test_corners_follow_the_diagonal_rule(drawing, rule, cost):
    for name, result in each(CHEAPEST, grid(drawing, diagonal=rule)).items():
        assert result.cost == pytest.approx(cost), name


def test_the_estimate_scales_with_the_cheapest_tile():
    cheap = Grid.from_array(costs=[[1] * 5, [0.1] * 5], start=(0, 0), goals=[(0, 4)])
    for name, result in each(CHEAPEST, cheap).items():
        assert result.cost == pytest.approx(1.5), name


def test_with_a_sealed_goal_complete_solvers_say_what_they_reached():
    for name, result in each(SOLVERS, grid("S.#G/..##"), limit=5000).items():
        if SOLVERS[name].complete:
            assert (result.status, result.reached, result.nearest) == ("unreachable", 4, (0, 1)), (
                name
            )
        else:
            assert result.status != "solved", name


@pytest.mark.parametrize(
    ("start", "word"), [("0,2", "on a wall"), ("5,0", "outside"), ("-1,0", "outside")]
)
def test_a_start_on_a_wall_or_outside_is_an_error_that_names_it(start, word):
    ran = maze("run", "--start", start, stdin="S.#.G\n#...#")
    assert (ran.status, ran.out) == (2, "")
    assert f"({start.replace(',', ', ')}) is {word}" in ran.err


def test_a_goal_on_an_island_is_found_by_bfs():
    island = grid("S..../...../..G../...../.....")
    assert solve(island, "bfs").steps == 4
    assert_legal(island, solve(island, "bfs"))


def test_a_seed_gives_the_same_result_in_a_new_process_and_leaves_the_global_generator():
    script = (
        "import mazecore\n"
        "ring = mazecore.Graph([(a, b) for a in 'abcd' for b in 'efgh'], start='a', goals=['d'])\n"
        "for name in ('random-walk', 'no-return', 'recursive-dfs'):\n"
        "    print([mazecore.solve(ring, name, seed=seed).path for seed in range(9)])"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", script]) for _ in range(2))
    assert first == second
    before = random.getstate()
    each(SOLVERS, grid("S../.../..G"), seed=3)
    assert random.getstate() == before


def test_spaces_at_line_ends_are_floor():
    assert solve(mazecore.loads("S  \r\n## \r\nG  \r\n")).steps == 6
