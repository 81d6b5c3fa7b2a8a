from itertools import combinations
from math import dist

import networkx
from hypothesis import given

from mazecore import Graph
from mazecore.kit.figure import Figure
from mazecore.kit.layout import place
from support import graphs


def places(graph, **settings):
    return place(Figure.of(Graph(graph.edges, nodes=graph, **settings)))


@given(graphs())
def test_every_point_gets_a_place_of_its_own_and_always_the_same(graph):
    found = place(Figure.of(graph))
    assert list(found) == list(graph.nodes)
    assert all(dist(a, b) > 0.25 for a, b in combinations(found.values(), 2))
    assert place(Figure.of(graph)) == found


def test_a_chain_lies_across_with_its_start_on_the_left():
    rows, cols = zip(*places(networkx.path_graph(6), start=5).values(), strict=True)
    assert list(cols) == sorted(cols, reverse=True)
    assert max(rows) < 0.5


def test_a_lattice_is_unfolded():
    lattice = networkx.grid_2d_graph(5, 6)
    found = places(lattice)
    for a, b in combinations(lattice, 2):
        assert 0.9 < dist(found[str(a)], found[str(b)]) / dist(a, b) < 1.5


def test_given_places_are_kept_and_the_rest_go_below():
    found = places(networkx.path_graph(4), layout={0: (0, 0), 1: (5, 9)})
    assert (found["0"], found["1"]) == ((0, 0), (5, 9))
    assert found["2"] != found["3"]
    assert min(found["2"][0], found["3"][0]) > 5


def test_a_large_graph_goes_in_columns_by_distance_from_the_start():
    tree = networkx.balanced_tree(2, 9)
    found = places(tree, start=0)
    assert len(set(found.values())) == len(tree)
    assert all(found[str(parent)][1] < found[str(child)][1] for parent, child in tree.edges)


def test_an_empty_figure_has_no_places():
    assert place(Figure((), ())) == {}
