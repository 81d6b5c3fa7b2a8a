"""`def search(maze)` is a solver like any other."""

import contextlib
import sys

import pytest
from hypothesis import given, settings

import mazecore
import student_searches as student
from mazecore import Graph, PluginError
from support import ROOT, TEXTBOOK, assert_legal, graphs, grid, least, maze

FILE = ROOT / "tests" / "student_searches.py"


@given(graphs())
@settings(max_examples=40, derandomize=True, deadline=None)
def test_states_and_labels_both_become_the_route_at_its_true_cost(graph):
    for search in (student.ucs_by_scanning, lambda maze: student.ucs(Uninformed(maze))):
        result = mazecore.solve(graph, search)
        assert result.cost == least(graph)
        assert result.status == "unreachable" or assert_legal(graph, result) is None


class Uninformed:
    def __init__(self, maze):
        self.start, self.is_goal, self.moves = maze.start, maze.is_goal, maze.moves

    def estimate(self, state):
        return 0


def test_its_visits_and_counts_are_those_of_the_same_algorithm_in_the_loop():
    textbook, events = mazecore.load(TEXTBOOK), ([], [])
    theirs = mazecore.solve(textbook, student.bfs, watch=events[0].append)
    ours = mazecore.solve(textbook, "bfs", goal_test="removed", watch=events[1].append)
    told = [[(e.kind, e.state, e.parent) for e in each if e.kind != "skip"] for each in events]
    assert told[0] == told[1]
    assert (theirs.path, theirs.expanded, theirs.reached) == (
        ours.path,
        ours.expanded,
        ours.reached,
    )


def test_recursion_may_go_deeper_than_python_allows_by_default():
    def onwards(maze, state=(0, 0)):
        if maze.is_goal(state):
            return []
        return ["right", *onwards(maze, max(to for _, to, _ in maze.moves(state)))]

    before = sys.getrecursionlimit()
    corridor = mazecore.Grid(1, before + 500, start=(0, 0), goals=[(0, before + 499)])
    assert mazecore.solve(corridor, onwards).steps == before + 499
    assert sys.getrecursionlimit() == before


def test_the_limit_stops_it_even_if_it_catches_everything():
    def stubborn(maze):
        with contextlib.suppress(BaseException):
            return student.bfs_never_marks(maze)

    for search in (student.bfs_never_marks, stubborn):
        result = mazecore.solve(grid("S.#G"), search, limit=9)
        assert (result.status, result.expanded, "limit" in result.message) == ("gave-up", 9, True)


def test_none_is_unreachable_only_if_it_looked_everywhere():
    assert mazecore.solve(grid("S.#G"), student.bfs).status == "unreachable"
    assert mazecore.solve(grid("S.#G"), lambda maze: None).status == "gave-up"


def test_a_function_with_a_limit_of_its_own_is_still_plain():
    assert mazecore.solve(grid("S.G"), lambda maze, limit=5: student.bfs(maze)).steps == 2


def test_what_it_prints_goes_to_standard_error_cut_short():
    ran = maze("run", TEXTBOOK, "--solver", f"{FILE}:prints_a_lot", "--renderer", "json")
    assert ran.json["status"] == "solved"
    assert ran.err.startswith("searching") and len(ran.err) < 5000 and "left out" in ran.err


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([(0, 2), (0, 1), (0, 0)], "It is backwards"),
        ([(0, 1), (0, 2)], "must have the start first"),
        ([("right", (0, 1), 1), ("right", (0, 2), 1)], "not the whole moves"),
        ([(0, 0), (0, 2)], "no such move"),
        ([(0, 0), (0, 1)], "not a goal"),
        (["right", "up"], "The moves there are: left, right"),
        (([(0, 0), (0, 1), (0, 2)], 2), "Return one list"),
        (2, "must return a list"),
        ("rr", "must return a list"),
    ],
)
def test_a_wrong_answer_is_explained(answer, words):
    with pytest.raises(PluginError, match=words):
        mazecore.solve(grid("S.G"), lambda maze: answer)


def test_where_states_are_text_a_route_that_lacks_its_start_is_not_read_as_labels():
    with pytest.raises(PluginError, match="not at the start a"):
        mazecore.solve(Graph([("a", "b")], start="a", goals=["b"]), lambda maze: ["b"])


@pytest.mark.parametrize("renderer", ["trace", "html", "svg"])
def test_it_is_drawn_like_any_other(renderer):
    made = mazecore.render(grid("S../.#G"), renderer, solver=student.astar)
    assert "solved in 3 steps" in str(made) or (renderer == "html" and len(made.data) > 10_000)


def test_it_races_under_a_transform_and_a_heuristic():
    words = ["--solver", f"{FILE}:astar", "--solver", "astar", "--transform", "all-goals"]
    ran = maze("compare", ROOT / "examples/mazes/dots.txt", *words, "--heuristic", "zero", "--json")
    rows = ran.json if isinstance(ran.json, list) else ran.json["rows"]
    assert rows[0]["cost"] == rows[1]["cost"] == 16
    assert rows[0]["expanded"] == rows[1]["expanded"]
