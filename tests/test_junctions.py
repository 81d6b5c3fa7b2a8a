"""The junction graph, and searching it."""

import math
from collections import Counter
from itertools import pairwise

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazecore
from mazecore import Graph, Grid, Job
from mazecore.kit.analyses.junctions import JunctionGraph
from mazecore.kit.analyses.network import Network
from support import TEXTBOOK, as_networkx, assert_legal, graphs, grid, grids, least, maze

SOLVERS = {plugin.name: plugin for plugin in mazecore.plugins("solver")}


@st.composite
def one_way_grids(draw):
    """Grids from which some moves have been taken, in one direction only."""
    base, random = draw(grids()), draw(st.randoms(use_true_random=True))
    passages = bytes(exits & ~random.choice([0] * 8 + [1, 2, 4, 8]) for exits in base.exits)
    settings = {name: getattr(base, name) for name in ("costs", "start", "goals", "diagonal")}
    return Grid(base.rows, base.cols, base.floor, passages=passages, **settings)


any_grids = grids() | grids(most=9, diagonals=False) | one_way_grids()


def edges(drawing, **settings):
    return [(c.a, c.b, c.length) for c in JunctionGraph(grid(drawing, **settings)).corridors]


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        pytest.param("S.#.G/#...#", [("s", "t", 6)], id="not square"),
        pytest.param("S.G/.#./...", [("s", "t", 2), ("s", "t", 6)], id="parallel corridors"),
        pytest.param("S.../#.#./#...", [("1", "1", 8), ("1", "s", 1)], id="a loop"),
        pytest.param(".../.#./...", [("1", "1", 8)], id="a ring with no junction"),
        pytest.param("..S.G", [("1", "s", 2), ("s", "t", 2)], id="a start in mid-corridor"),
        pytest.param("G.S..G", [("s", "t1", 2), ("s", "t2", 3)], id="several goals"),
        pytest.param("S.#.#.G", [("1", "s", 1), ("3", "t", 1)], id="separate regions"),
        pytest.param("S/./G", [("s", "t", 2)], id="one column"),
        pytest.param("S", [], id="one tile"),
    ],
)
def test_the_corridors_are_right_for_a_maze_with(drawing, expected):
    assert edges(drawing) == expected


def test_a_ring_is_numbered_in_reading_order_with_the_rest():
    graph = JunctionGraph(grid("...#./.#.#./...##"))
    assert dict(graph.layout) == {"1": (0, 0), "2": (0, 4), "3": (1, 4)}


def test_a_corridor_costs_what_is_entered_each_way():
    graph = JunctionGraph(grid("S239"))
    assert graph.moves("s") == [("right", "1", 2 + 3 + 9)]
    assert graph.moves("1") == [("left", "s", 3 + 2 + 1)]


def test_a_start_that_is_the_goal_is_still_s():
    graph = JunctionGraph(grid("S..", goals=[(0, 0)]))
    assert (graph.start, graph.goals) == ("s", ("s",))
    assert maze("run", "--junctions", "--goal", "0,0", "--renderer", "json", stdin="S.G").json[
        "path"
    ] == [[0, 0]]


def test_moves_come_in_the_order_of_the_grid():
    graph = JunctionGraph(grid("#.#/.S./#.#", order="down,left,up,right"))
    assert [via for via, _, _ in graph.moves("s")] == ["down", "left", "up", "right"]


@given(any_grids)
def test_every_move_of_the_grid_lies_in_exactly_one_corridor(base):
    graph = JunctionGraph(base)
    steps = Counter()
    for corridor in graph.corridors:
        through = corridor.through
        assert (through[0], through[-1]) == (graph.locate(corridor.a), graph.locate(corridor.b))
        assert not set(through[1:-1]) & set(graph.layout.values())
        assert corridor.length == pytest.approx(sum(math.dist(*s) for s in pairwise(through)))
        steps.update(pairwise(through))
        steps.update(pairwise(through[::-1]) if corridor.back is not None else ())
    assert steps == Counter(as_networkx(base).edges())


@given(any_grids)
def test_every_distance_is_the_same_as_on_the_grid(base):
    graph = JunctionGraph(base)
    converted = graph.to_networkx()
    on_grid = networkx.shortest_path_length(as_networkx(base), base.start, weight="weight")
    expected = {name: on_grid[place] for name, place in graph.layout.items() if place in on_grid}
    assert networkx.shortest_path_length(converted, "s", weight="weight") == pytest.approx(expected)


@given(any_grids)
def test_the_moves_into_a_node_are_the_moves_that_end_there(base):
    graph = JunctionGraph(base)
    forward = [(a, via, b, cost) for a in graph.nodes for via, b, cost in graph.moves(a)]
    backward = [(a, via, b, cost) for b in graph.nodes for via, a, cost in graph.moves_into(b)]
    assert sorted(forward) == sorted(backward)


@pytest.mark.parametrize("name", sorted({"astar", "bfs", "bidirectional", "dfs"} & set(SOLVERS)))
@given(base=any_grids)
def test_a_route_unfolds_to_a_legal_one_on_the_grid(name, base):
    job = Job(JunctionGraph(base), SOLVERS[name].load()())
    result, best = job.run(), least(base)
    assert (result.status == "solved") == (best is not None)
    if best is not None:
        assert_legal(base, result)
        assert not job.promises.least_cost or result.cost == pytest.approx(best)


def test_of_two_parallel_corridors_the_one_taken_is_drawn():
    def steps(solver):
        flags = ("--junctions", "--solver", solver, "--renderer", "json")
        return maze("run", *flags, stdin="S9G\n.#.\n...").json["steps"]

    assert (steps("bfs"), steps("dijkstra")) == (2, 6)


def test_expansions_are_counted_on_the_junction_graph():
    found = maze("run", TEXTBOOK, "--junctions", "--solver", "dijkstra", "--renderer", "json").json
    assert (found["steps"], found["cost"], found["expanded"]) == (40, 40, 15)


def test_a_sealed_goal_names_the_nearest_node():
    ran = maze("run", "--junctions", "--renderer", "json", stdin="S..#G")
    assert (ran.status, ran.json["nearest"]) == (1, [0, 2])


def test_junctions_and_turn_costs_are_refused_together():
    ran = maze("run", TEXTBOOK, "--junctions", "--turn-cost", 1)
    assert ran.status == 2
    assert "cannot go with --turn-cost" in ran.err


@given(graphs())
def test_a_graph_comes_back_from_networkx_as_it_was(graph):
    back = Graph.from_networkx(graph.to_networkx())
    assert (back.nodes, back.start, back.goals) == (graph.nodes, graph.start, graph.goals)
    assert back.directed == graph.directed
    assert all(sorted(back.moves(node)) == sorted(graph.moves(node)) for node in graph.nodes)


def test_a_networkx_edge_with_no_weight_costs_one():
    graph = Graph.from_networkx(networkx.grid_2d_graph(3, 4), start=(0, 0), goals=[(2, 3)])
    assert mazecore.solve(graph).cost == 5


def test_a_figure_marks_a_corridor_only_in_the_direction_taken():
    network = Network.of(grid("S9G/.#./..2/##3"))
    links = network.figure("", network.cheapest([("s", "1")])).links
    assert [(link.a, link.b, len(link.through)) for link in links if link.marked] == [("s", "1", 5)]


def test_a_figure_does_not_merge_nodes_that_print_alike():
    figure = Network.of(Graph([("1", 1)])).figure("")
    assert [(link.a, link.b) for link in figure.links] == [('"1"', "1")]
