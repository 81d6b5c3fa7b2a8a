import pytest

import mazecore
from mazecore import Edge, FormatError, Graph, Note

pytestmark = [
    pytest.mark.filterwarnings("error::mazecore.Note"),
    pytest.mark.usefixtures("flag_wording"),
]


def arcs(text, **options):
    graph = mazecore.loads(text, **options)
    return {(a, b, cost) for a in graph.nodes for _, b, cost in graph.moves(a)}


@pytest.mark.parametrize(
    "text",
    [
        "graph g {\n a -- b [weight=2];\n b -- c [weight=3.5];\n}\n",
        'graph{"a"--b[label="2",penwidth=3] b--"c"[label=3.5]}',
        "// roads\n/* a -- c */ strict GRAPH { a -- b; b -- c [cost=3.5]; b -- a [cost=2] }",
        "graph { edge [weight=2]; subgraph x { edge [weight=9] } a:n--b:p:s; b--c [weight=3.5]}",
        "The roads\n\n```dot\ngraph { a -- b [label=2]; { b -- c [label=3.5] } }\n```\n",
    ],
)
def test_one_graph_in_many_ways(text):
    assert mazecore.loads(text) == Graph([("a", "b", 2), ("b", "c", 3.5)])


def test_an_edge_to_a_subgraph_is_an_edge_to_each_of_its_nodes():
    graph = mazecore.loads("digraph { a -> {b -> c} -> d }")
    assert sorted(edge.a + edge.b for edge in graph.edges) == ["ab", "ac", "bc", "bd", "cd"]


def test_numbers_may_have_a_sign_or_an_exponent():
    assert arcs('digraph { -1 -> 2 [color="a;-1"; weight=1e3;] }') == {("-1", "2", 1000)}


def test_quoted_names_are_kept_whole():
    graph = mazecore.loads(r'digraph { "a:b" -> "node" -> "say \"hi\" -- {" -> "back\\" }')
    assert graph.nodes == ("a:b", "node", 'say "hi" -- {', "back\\")


def test_edges_go_as_their_arrows_are_drawn():
    with pytest.warns(Note, match="as its arrows are drawn"):
        found = arcs("digraph { a -> b [dir=none]; b -> c [dir=back] }")
    assert found == {("a", "b", 1), ("b", "a", 1), ("c", "b", 1)}


def test_a_label_that_is_not_the_cost_gets_a_note():
    text = "digraph { a -> b [weight=100, label=7] }"
    with pytest.warns(Note, match="--edge-cost label"):
        assert mazecore.loads(text).edges == (Edge("a", "b", 100),)
    assert arcs(text, edge_cost="label") == {("a", "b", 7)}
    with pytest.warns(Note, match='"7 km" is a cost'):
        mazecore.loads('digraph { a -> b [label="7 km"] }')


def test_the_ends_that_the_first_release_drew_as_shapes_are_read():
    graph = mazecore.loads(
        'graph maze { "s" [shape=doublecircle, fillcolor="#009e73"];'
        '"1" [shape=diamond, fillcolor="#d55e00"]; "s" -- "1" [label="4"] }'
    )
    assert graph == Graph([("s", "1", 4)], start="s", goals=["1"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("graph {\n a -- b;\n b -- ;\n}", "line 3, .*this is not DOT"),
        ("graph {\n a -- b;\n", "never closed"),
        ("graph {\n a -> b\n}", 'line 2: a graph cannot have "->"'),
        ("graph { a -- b } c -- d", "this is not DOT"),
        ("graph { a -- b [weight=-1] }", 'the cost is "-1" from a to b'),
        ("graph { }", "no nodes"),
        ("graph " + "{" * 50 + "}" * 50, "nested"),
    ],
)
def test_a_fault_is_named(text, message, capsys):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text)
    assert capsys.readouterr().out == ""


def test_a_list_of_nodes_stands_for_each_of_them():
    graph = mazecore.loads(
        'digraph { s [role=start]; x, "y, z" [role=goal]; s, -1 -> x, "y, z" [weight=2, a="p, q"] }'
    )
    assert set(graph.edges) == {Edge(a, b, 2) for a in ("s", "-1") for b in ("x", "y, z")}
    assert (graph.start, set(graph.goals)) == ("s", {"x", "y, z"})
