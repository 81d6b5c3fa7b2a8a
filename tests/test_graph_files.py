"""Whatever networkx writes, and what our own renderers write, reads back as the same graph."""

import io
import json
from collections import Counter

import networkx
import numpy
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import mazecore
from mazecore import Graph
from support import graphs, grids, least, maze

WORDS = ["start", "end", "source", "target", "weight", "u", "v", "Paris", "graph", "nodes", "S"]
NAMES = st.sampled_from([*WORDS, "a--b", "x+y", "Zürich", "O'Hare", "1.5", "-3", "a:b", "東京"])
NODES = [
    st.integers(0, 9),
    NAMES,
    NAMES | st.integers(10, 12),
    st.tuples(*[st.integers(-1, 1)] * 2),
]
COSTS = st.integers(0, 99) | st.floats(0, 1e20)
TEXT = st.text("ab 1#,;:'\"{}[]()<>&\\", max_size=8)
NESTED = st.recursive(
    TEXT | st.integers(), lambda v: st.lists(v) | st.dictionaries(TEXT, v), max_leaves=3
)


@st.composite
def networkx_graphs(draw, extras=NESTED, nodes=NODES, lone_nodes=True):
    kinds = [networkx.Graph, networkx.DiGraph, networkx.MultiGraph, networkx.MultiDiGraph]
    graph, node = draw(st.sampled_from(kinds))(), draw(st.sampled_from(nodes))
    values = st.fixed_dictionaries({}, optional={"label": extras, "weight": COSTS, "style": extras})
    graph.add_edges_from(draw(st.lists(st.tuples(node, node, values), min_size=1, max_size=8)))
    if lone_nodes:
        graph.add_nodes_from(draw(st.lists(node, max_size=2)))
    return graph


def assert_same(ours, theirs, name=lambda node: node, weight="weight"):
    def counted(edges):
        pair = tuple if theirs.is_directed() else frozenset
        return Counter((pair((a, b)), cost) for a, b, cost in edges)

    assert ours.directed == theirs.is_directed()
    assert set(ours.nodes) == set(map(name, theirs))
    assert counted((edge.a, edge.b, edge.cost) for edge in ours.edges) == counted(
        (name(a), name(b), values.get(weight, 1)) for a, b, values in theirs.edges(data=True)
    )


@settings(max_examples=200)
@given(
    networkx_graphs(lone_nodes=False),
    st.sampled_from([True, False, ["weight"]]),
    st.sampled_from([" ", ",", "\t", ";", ", "]),
)
def test_edge_lists(tmp_path_factory, theirs, data, delimiter):
    if data == ["weight"]:
        for *_, values in theirs.edges(data=True):
            values.setdefault("weight", 1)
    # `source target` above other nodes is a header, and only --no-header can say otherwise.
    first = set(next(iter(theirs.edges()))) if data is False else set()
    options = {"header": False} if len(first & {*WORDS[:4]}) == 2 else {}
    path = tmp_path_factory.getbasetemp() / "written.edgelist"
    networkx.write_edgelist(theirs, path, data=data, delimiter=delimiter)
    ours = mazecore.load(path, directed=theirs.is_directed(), **options)
    assert_same(ours, theirs, str, "weight" if data else None)


@given(networkx_graphs(lone_nodes=False))
def test_an_edge_list_with_attributes_is_known_by_its_content(theirs):
    text = "\n".join(networkx.generate_edgelist(theirs))
    assert_same(mazecore.loads(text, directed=theirs.is_directed()), theirs, str)


@pytest.mark.parametrize("key", ["edges", "links"])
@given(networkx_graphs(nodes=[*NODES, TEXT, st.sampled_from([1, "1", 2, "2"])]))
def test_node_link_json(key, theirs):
    assert_same(mazecore.loads(json.dumps(networkx.node_link_data(theirs, edges=key))), theirs)


@given(networkx_graphs(nodes=[*NODES, TEXT, st.sampled_from([1, "1", 2, "2"])]))
def test_adjacency_json(theirs):
    assert_same(mazecore.loads(json.dumps(networkx.adjacency_data(theirs))), theirs)


@given(networkx_graphs(extras=TEXT, nodes=[*NODES, TEXT]))
def test_graphml(theirs):
    networkx.write_graphml(theirs, written := io.BytesIO())
    assert_same(mazecore.loads(written.getvalue()), theirs, str)


@pytest.mark.parametrize("write", [json.dumps, repr])
@given(networkx_graphs(extras=st.just("red"), nodes=[NODES[0], st.sampled_from("abcde")]))
def test_adjacency_dicts(write, theirs):
    assume(any(a != b for a, b in theirs.edges()))
    text = write(networkx.to_dict_of_dicts(theirs)) if not theirs.is_multigraph() else None
    text = text or write({a: {b: dict(v) for b, v in theirs[a].items()} for a in theirs})
    ours = mazecore.loads(text, directed=theirs.is_directed())
    assert_same(ours, theirs, str if write is json.dumps else lambda node: node)


@given(networkx_graphs(nodes=NODES[:3]))
def test_adjacency_lists(tmp_path_factory, theirs):
    networkx.write_adjlist(theirs, path := tmp_path_factory.getbasetemp() / "written.adjlist")
    assert_same(mazecore.load(path, directed=theirs.is_directed()), theirs, str, None)


@given(networkx_graphs(nodes=[st.integers(0, 5)]), st.sampled_from([",", " ", "\t"]))
def test_adjacency_matrices(theirs, delimiter):
    matrix = networkx.to_numpy_array(theirs)
    numpy.savetxt(written := io.BytesIO(), matrix, delimiter=delimiter)
    ours = mazecore.loads(written.getvalue(), "adjacency", directed=theirs.is_directed())
    assert_same(ours, networkx.from_numpy_array(matrix, create_using=type(theirs)))


@pytest.mark.parametrize("renderer", ["dot", "graphml"])
@settings(max_examples=30)
@given(graphs(most=5) | grids(most=4))
def test_what_a_renderer_writes_asks_the_same_question(renderer, original):
    back = mazecore.loads(str(mazecore.render(original, renderer)))
    assert least(back) == pytest.approx(least(original))
    if isinstance(original, Graph):
        assert (back.start, set(back.goals)) == (original.start, set(original.goals))
        assert back.edges == original.edges


@pytest.mark.parametrize("suffix", [".dot", ".graphml", ".json"])
def test_the_nodes_1_and_text_1_stay_apart(tmp_path, suffix):
    alike, out = tmp_path / "alike.json", tmp_path / f"out{suffix}"
    mazecore.save(Graph([(1, "1", 5), ("1", "z", 1)], start=1, goals=["z"]), alike)
    ran = maze("convert", alike, out) if suffix == ".json" else maze("run", alike, "-o", out)
    assert ran.status == 0, ran.err
    back = mazecore.load(out)
    assert (len(back.nodes), mazecore.solve(back).cost) == (3, 6)


@pytest.mark.parametrize(
    "text",
    [
        "S,1e308,1e308,G\n",
        "# start: a\n# goal: c\na b 1e308\nb c 1e308\n",
        'graph { start=a; goal=c; edge [weight="1e308"]; a -- b -- c }',
        '{"start": 1, "goal": 3, "edges": [[1, 2, 9e307], [2, 3, 9e307]]}',
    ],
)
def test_costs_whose_sum_overflows_are_refused(text):
    ran = maze("run", "-", "--solver", "bidirectional", stdin=text)
    assert (ran.status, "so large" in ran.err) == (2, True), ran.err
