import networkx
import pytest
from hypothesis import given

from mazecore import Note, analyze
from mazecore.kit.analyses.network import Network
from support import TEXTBOOK, graphs, grid, grids, maze


@given(grids() | graphs())
def test_it_is_a_forest_as_short_as_kruskal_finds_in_networkx(subject):
    network = Network.of(subject)
    whole, forest = (networkx.empty_graph(network.graph.nodes, networkx.MultiGraph) for _ in "12")
    whole.add_weighted_edges_from((c.a, c.b, c.length) for c in network.corridors)
    found = analyze(subject, "spanning-tree")
    forest.add_weighted_edges_from(found.edges)
    assert found.length == pytest.approx(networkx.minimum_spanning_tree(whole).size("weight"))
    assert networkx.is_forest(forest)
    assert found.trees == len(forest) - len(found.edges)
    assert found.trees == networkx.number_connected_components(whole)
    marked = sum(link.length for link in found.figure().links if link.marked)
    assert marked == pytest.approx(found.length)


def test_the_textbook_tree_is_49_long():
    found = maze("analyze", "spanning-tree", TEXTBOOK, "--cells", "--json").json
    assert (found["length"], len(found["edges"]), found["edges"][0]) == (49, 15, ["s", "14", 3])


def test_it_says_that_it_ignores_entry_costs():
    with pytest.warns(Note, match="ignores entry costs"):
        assert analyze(grid("S9G/.#./..."), "spanning-tree").length == 2
