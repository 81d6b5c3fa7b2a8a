import json
from decimal import Decimal
from fractions import Fraction
from math import comb

import networkx
import pytest
from hypothesis import assume, given

from mazecore import Graph, Grid, Note, analyze
from mazecore.kit.analyses.reports import as_text
from mazecore.kit.json_data import plain
from support import TEXTBOOK, as_networkx, graphs, grid, grids, maze


@given(grids() | graphs())
def test_the_counts_agree_with_networkx(subject):
    if isinstance(subject, Graph):
        whole = networkx.empty_graph(subject.nodes, networkx.MultiGraph)
        whole.add_edges_from((edge.a, edge.b) for edge in subject.edges)
    else:
        whole = networkx.Graph(as_networkx(subject))
    degrees = [degree for _, degree in whole.degree]
    found = analyze(subject, "stats")
    assert (found.states, found.passages) == (len(whole), whole.size())
    assert (found.dead_ends, found.junctions) == (degrees.count(1), sum(d > 2 for d in degrees))
    assert found.loops == whole.size() - networkx.minimum_spanning_tree(whole).size()
    assert found.perfect == networkx.is_tree(whole)


@given(grids(most=5, diagonals=False))
def test_there_are_as_many_shortest_routes_as_networkx_lists(subject):
    assume(subject.cheapest > 0)
    moves = networkx.DiGraph((goal, "end", {"weight": 0}) for goal in subject.goals)
    moves.add_node(subject.start)
    for a, b, cost in as_networkx(subject).edges(data="weight"):
        moves.add_edge(a, b, weight=Fraction(str(cost)))
    routes = networkx.all_shortest_paths(moves, subject.start, "end", "weight")
    true = len(list(routes)) if networkx.has_path(moves, subject.start, "end") else 0
    assert analyze(subject, "stats").shortest_routes == true


@pytest.mark.parametrize(("diagonal", "routes"), [("never", comb(68, 29)), ("clear", comb(39, 29))])
def test_the_routes_across_a_room_are_a_binomial_coefficient(diagonal, routes):
    room = Grid(30, 40, start=(0, 0), goals=[(29, 39)], diagonal=diagonal)
    assert analyze(room, "stats").shortest_routes == routes


def test_a_count_too_long_for_an_int_to_print_is_still_exact():
    graph = Graph([(n, n + 1) for n in range(4400)] * 10, start=0, goals=[4400])
    found = analyze(graph, "stats")
    assert Decimal(json.loads(json.dumps(plain(found)))["shortest_routes"]) == 10**4400
    assert "about 1.000000e+4400" in as_text(found)


def test_routes_through_a_free_loop_are_not_miscounted():
    with pytest.warns(Note, match="cost nothing"):
        assert analyze(grid("S00/#00/##G"), "stats").shortest_routes is None
    assert analyze(grid("00S.G/00###"), "stats").shortest_routes == 1


def test_the_textbook_maze_has_three_loops():
    found = maze("analyze", "stats", TEXTBOOK, "--json").json
    assert (found["states"], found["loops"], found["perfect"]) == (130, 3, False)
