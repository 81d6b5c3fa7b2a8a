"""examples/plugin and examples/hooks.py."""

from types import ModuleType

import pytest

import mazecore
from mazecore.testing import check_solver
from support import ROOT, TEXTBOOK, grid, maze, registered

HILL_CLIMB = f"{ROOT}/examples/plugin/hill_climb.py:HillClimb"


def test_hill_climbing_passes_the_general_checks():
    check_solver(HILL_CLIMB)


def test_hill_climbing_heads_straight_for_the_goal():
    result = mazecore.solve(grid("...../..S.G/....."), HILL_CLIMB)
    assert (result.moves, result.expanded) == (("right", "right"), 2)


def test_hill_climbing_gives_up_in_a_dead_end_that_points_at_the_goal():
    result = mazecore.solve(grid("S.#G/.##./...."), HILL_CLIMB)
    assert result.status == "gave-up"
    assert "stuck at (0, 1)" in result.message


@pytest.fixture
def scoreboard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hooks = ModuleType("scoreboard")
    exec((ROOT / "examples" / "hooks.py").read_text("utf-8"), vars(hooks))
    with registered("hook", "scoreboard", hooks):
        yield


def test_the_scoreboard_ranks_solved_searches_by_their_visits(scoreboard):
    expanded = {
        solver: maze("run", TEXTBOOK, "--solver", solver, "--renderer", "json").json["expanded"]
        for solver in ("bfs", "dfs")
    }
    assert maze("run", TEXTBOOK, "--limit", 3).status == 1
    _, *rows = maze("scores").out.splitlines()
    assert [row.split()[-2:] for row in rows] == [
        [str(expanded["dfs"]), "DepthFirst"],
        [str(expanded["bfs"]), "BreadthFirst"],
    ]


def test_the_scoreboard_leaves_out_a_maze_with_no_name(scoreboard):
    mazecore.solve(grid("S.G"))
    assert maze("scores").out.split() == ["maze", "visits", "solver"]
