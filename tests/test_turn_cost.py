"""Turns are charged by a maze that wraps another, so general solvers need no change."""

import pytest

from support import REAL, maze, needs_real_files


@needs_real_files
@pytest.mark.parametrize("solver", ["astar", "dijkstra", "bidirectional", "ida-star"])
def test_the_reindeer_maze_has_its_published_cost(solver):
    pytest.importorskip(f"mazecore_solver_{solver.replace('-', '_')}")
    file = REAL / "others" / "aoc2024_day16_example.txt"
    turns = ("--turn-cost", 1000, "--facing", "right")
    answer = maze("run", file, *turns, "--solver", solver, "--renderer", "json").json
    assert (answer["cost"], answer["steps"]) == (7036, 36)
