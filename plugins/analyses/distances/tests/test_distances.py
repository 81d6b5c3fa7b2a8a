import networkx
import pytest
from hypothesis import given

from mazecore import Graph, analyze
from mazecore.kit.analyses.network import Network
from support import as_networkx, graphs, grids, maze


@given(grids() | graphs())
def test_the_costs_are_those_that_networkx_finds_on_the_maze_itself(subject):
    graph = Network.of(subject).graph
    true = networkx.shortest_path_length(as_networkx(subject), subject.start, weight="weight")
    places = {node: node if graph is subject else graph.locate(node) for node in graph.nodes}
    found = analyze(subject, "distances").distances
    costs = {node: way.cost for node, way in found.items()}
    assert costs == pytest.approx({n: true[place] for n, place in places.items() if place in true})
    for node in found.keys() - {graph.start}:
        before = found[node].previous
        last = min(cost for _, to, cost in graph.moves(before) if to == node)
        assert costs[before] + last == pytest.approx(costs[node])


def test_of_two_equal_routes_the_first_found_stays():
    graph = Graph([("s", "a", 1), ("a", "b", 1), ("s", "b", 2)], start="s")
    assert analyze(graph, "distances").distances["b"].previous == "s"


def test_what_cannot_be_reached_is_listed_apart():
    found = maze("analyze", "distances", "--json", stdin="S#G").json
    assert found == {"distances": {"s": {"cost": 0, "previous": None}}, "unreachable": ["t"]}
