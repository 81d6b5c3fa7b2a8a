import re

import mazecore
from support import grid


def trace(maze, solver, **options):
    return str(mazecore.render(maze, "trace", solver=solver, **options))


def test_breadth_first_shows_the_fringe_after_each_removal_and_addition():
    steps = re.split(r"^\d+\. ", trace(grid(".S../..../..../...G"), "bfs"), flags=re.MULTILINE)
    _, first, second, third, *_ = (re.findall(r"fringe: (.*)", step) for step in steps)
    assert first[-1] == "[(0, 0), (0, 2), (1, 1)]"
    assert second[-1] == "[(0, 2), (1, 1), (1, 0)]"
    assert third == [
        "[(1, 1), (1, 0)]",
        "[(1, 1), (1, 0), (0, 3)]",
        "[(1, 1), (1, 0), (0, 3), (1, 2)]",
    ]


def test_it_says_why_a_neighbour_is_not_added():
    assert "left:  skip (0, 0): already seen" in trace(grid("S..G"), "bfs")
    assert "left:  skip (0, 0): no cheaper this way" in trace(grid("S..G"), "dijkstra")


def test_a_route_that_was_bettered_is_dropped_when_it_comes_out():
    edges = [("a", "c", 3), ("a", "b", 1), ("b", "c", 1), ("c", "d", 5)]
    text = trace(mazecore.Graph(edges, start="a", goals=["d"]), "dijkstra")
    assert "drop c: another route to it came first" in text
    assert re.findall(r"fringe: (.*)", text)[-5:] == ["[c, c]", "[c]", "[c, d]", "[d]", "[]"]


def test_backing_out_of_a_dead_end_is_told():
    assert "retreat from (0, 0) to (0, 1)" in trace(grid(".SG"), "recursive-dfs")
