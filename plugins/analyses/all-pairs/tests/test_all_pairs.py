from itertools import pairwise, product
from math import inf
from unittest import mock

import networkx
import pytest
from hypothesis import given

from mazecore import Graph, Grid, Unsuitable, analyze
from mazecore.kit.analyses.network import Network
from support import TEXTBOOK, graphs, grids, maze


@given(grids(most=5) | graphs())
def test_every_cost_and_route_agrees_with_dijkstra_in_networkx(subject):
    graph = Network.of(subject).graph
    converted = graph.to_networkx()
    true = dict(networkx.all_pairs_dijkstra_path_length(converted))
    found = analyze(subject, "all-pairs")
    assert found.diameter == pytest.approx(max(max(row.values()) for row in true.values()))
    assert found.cost == found.diameter
    for a, b in product(graph.nodes, repeat=2):
        route = found.route(a, b)
        if b not in true[a]:
            assert (found.distances[a][b], route, found.connected) == (inf, [], False)
            continue
        cost = networkx.path_weight(converted, route, "weight")
        assert (route[0], route[-1]) == (a, b)
        assert [cost, found.distances[a][b]] == pytest.approx([true[a][b]] * 2)


def test_the_textbook_diameter_is_31_from_t_to_3():
    found = maze("analyze", "all-pairs", TEXTBOOK, "--cells", "--json").json
    assert (found["diameter"], found["farthest"]) == (31, ["t", "3"])


def test_any_route_can_be_asked_for():
    flags = ("analyze", "all-pairs", TEXTBOOK, "--cells", "--json", "--route-from", "10")
    found = maze(*flags, "--route-to", "1").json
    assert (found["path"], found["cost"]) == (["10", "6", "7", "2", "1"], 9)
    assert "there is no node '99'" in maze(*flags, "--route-to", "99").err
    assert "Give both" in maze(*flags).err


def test_a_large_grid_is_refused_before_it_is_reduced():
    with (
        mock.patch.object(Network, "of", side_effect=AssertionError),
        pytest.raises(Unsuitable, match="analyze distances"),
    ):
        analyze(Grid(40, 40), "all-pairs")


def test_a_large_graph_is_refused():
    with pytest.raises(Unsuitable, match="up to 1,000 nodes"):
        analyze(Graph(pairwise(range(1001))), "all-pairs")
