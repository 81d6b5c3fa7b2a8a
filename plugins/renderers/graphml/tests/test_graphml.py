import networkx
import pytest
from hypothesis import given

import mazecore
from mazecore import Graph
from support import TEXTBOOK, graphs, grids, least, maze


def read(text):
    return networkx.parse_graphml(str(text), force_multigraph=True)


def marked_weight(graph):
    return sum(data["weight"] for _, _, data in graph.edges(data=True) if data["marked"])


@given(grids() | graphs())
def test_the_marked_edges_add_up_to_the_route(subject):
    graph = read(mazecore.render(subject, "graphml"))
    assert marked_weight(graph) == pytest.approx(least(subject) or 0)


def test_networkx_reads_an_analysis_with_its_answer(tmp_path):
    maze("analyze", "spanning-tree", TEXTBOOK, "--cells", "-o", tmp_path / "tree.graphml")
    graph = networkx.read_graphml(tmp_path / "tree.graphml")
    assert (len(graph), graph.size(), graph.size("weight")) == (16, 18, 66)
    assert graph.nodes["s"] == {"row": 7, "col": 2, "role": "start"}
    assert marked_weight(graph) == 49


def test_names_stay_text():
    names = ["<b>&\"'", "Zürich 東京", "\x00\n"]
    graph = read(mazecore.render(Graph(nodes=names, start=names[0]), "graphml"))
    assert list(graph) == [*names[:2], "\\x00\\n"]


def test_of_an_endless_maze_it_writes_the_part_that_was_searched():
    class Doubling:
        start = 1

        def is_goal(self, state):
            return state == 6

        def moves(self, state):
            return [("add", state + 1, 1), ("double", state * 2, 2)]

    graph = read(mazecore.render(Doubling(), "graphml"))
    assert (graph.nodes["6"]["role"], marked_weight(graph)) == ("goal", 4)
