import networkx
import pytest
from hypothesis import given

from mazecore import analyze, transform
from support import REAL, as_networkx, grids, least, maze, needs_real_files


@given(grids(most=5, costs=False, diagonals=False))
def test_the_positions_are_those_of_networkxs_shortest_paths(board):
    graph, best = as_networkx(board), least(board)
    goals = [
        goal
        for goal in board.goals
        if best is not None and least(board.replace(goals=[goal])) == best
    ]
    paths = [p for goal in goals for p in networkx.all_shortest_paths(graph, board.start, goal)]
    for searched in (board, transform(board, "junctions")):
        report = analyze(searched, "best-routes")
        assert (report.cost, report.positions) == (
            best,
            sorted({s for path in paths for s in path}),
        )


@needs_real_files
def test_the_published_count_for_the_reindeer_maze():
    line = [REAL / "others/aoc2024_day16_example.txt", "--turn-cost", 1000, "--facing", "right"]
    report = maze("analyze", "best-routes", *line, "--json").json
    assert (report["cost"], report["count"]) == (7036, 45)


@pytest.mark.parametrize(("drawing", "title"), [("S.\n.G", "4 positions"), ("S#G", "No route")])
def test_it_is_drawn(drawing, title, tmp_path):
    maze("analyze", "best-routes", "-", "-o", tmp_path / "best.svg", stdin=drawing)
    assert title in (tmp_path / "best.svg").read_text()
