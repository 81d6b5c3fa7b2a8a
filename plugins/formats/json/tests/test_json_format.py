import json

import networkx
import pytest

import mazecore
from mazecore import FormatError, Graph, Note, Unsuitable
from support import grid

pytestmark = [
    pytest.mark.filterwarnings("error::mazecore.Note"),
    pytest.mark.usefixtures("flag_wording"),
]

OWN = {"mazecore": 1, "kind": "grid", "rows": 1, "cols": 2}
# A U: down, right and up again. The walls are north, east, south and west.
WALLS = [[(1, 1, 0, 1), (1, 1, 0, 1)], [(0, 0, 1, 1), (0, 1, 1, 0)]]
QUESTION = {"start": {"row": 0, "col": 0}, "end": {"x": 1, "y": 0}}


def load(value):
    return mazecore.loads(json.dumps(value))


def cells(names="north east south west", wall=True):
    def cell(walls):
        return {name: bool(w) == wall for name, w in zip(names.split(), walls, strict=True)}

    return [[cell(walls) for walls in row] for row in WALLS]


def test_a_graph_keeps_its_tuples_its_layout_and_its_order():
    layout = {(0, 1): (0.5, -2), "é\n": (1, 1)}
    graph = Graph([((0, 1), 7, 0.25)], nodes=["é\n"], directed=True, start=7, layout=layout)
    back = mazecore.loads(mazecore.dumps(graph, "json"))
    assert (back, back.nodes, back.layout) == (graph, graph.nodes, layout)


def test_a_grid_keeps_its_order_and_its_one_way_moves():
    original = mazecore.Grid(1, 2, passages=b"\2\0", order="down,up,right,left")
    assert mazecore.loads(mazecore.dumps(original, "json")) == original


def test_a_node_that_json_cannot_hold_is_reported():
    with pytest.raises(Unsuitable, match="nodes"):
        mazecore.dumps(Graph([(frozenset(), 1)]), "json")


@pytest.mark.parametrize(
    "maze",
    [
        cells(),
        cells("N E S W"),
        [[{"walls": cell} for cell in row] for row in cells("top right bottom left")],
        [{"x": x, "y": y, **cells()[y][x]} for x in range(2) for y in range(2)],
    ],
)
def test_cell_objects_are_thin_walls(maze):
    assert mazecore.solve(load({"maze": maze, **QUESTION})).moves == ("down", "right", "up")


def test_true_is_open_if_the_border_is_false():
    with pytest.warns(Note, match="true as an open side"):
        assert mazecore.solve(load({"cells": cells(wall=False), **QUESTION})).steps == 3


@pytest.mark.parametrize(
    "value",
    [
        {"grid": ["#####", "#S.G#", "#####"]},
        {"name": "a", "maze": {"map": [[1] * 5, [1, 2, 0, 3, 1], [1] * 5]}},
        {"maze": [[1] * 5, [1, 0, 0, 0, 1], [1] * 5], "start": [1, 1], "goals": [[1, 3]]},
    ],
)
def test_a_matrix_may_be_inside_an_object(value):
    assert load(value) == grid("#####/#S.G#/#####")


def test_trailing_commas_are_forgiven():
    assert mazecore.loads('{"a": ",]", "maze": ["S.G",],}') == grid("S.G")


def test_a_position_that_fits_either_way_gets_a_note():
    with pytest.warns(Note, match=r"\[x, y\]"):
        assert load({"maze": ["..", ".."], "start": [0, 1]}).start == (0, 1)


def test_what_networkx_saves_is_read():
    theirs = networkx.DiGraph([(1, 2, {"weight": 4}), (2, 3)])
    graph = load(networkx.node_link_data(theirs, edges="edges") | {"start": 1, "goal": 3})
    assert (graph.directed, mazecore.solve(graph).cost) == (True, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(OWN | {"mazecore": 2}), "version 2, not 1. Upgrade"),
        (json.dumps(OWN | {"rows": 10**5, "cols": 10**5}), "--max-positions"),
        (json.dumps(OWN | {"rows": "1"}), 'rows is "1". Make it a whole number'),
        (json.dumps(OWN | {"floor": ["."]}), r"floor\[0\] is .* 2 characters"),
        (json.dumps(OWN | {"costs": [[1, -1]]}), r"costs\[0\]\[1\] is -1"),
        (json.dumps(OWN | {"start": [5, 5]}), "outside the maze"),
        (json.dumps({"maze": [[{"north": True}]]}), r'maze\[0\]\[0\] has no "east"'),
        (json.dumps({"maze": ["..."], "start": [2, 0]}), r"only as \[x, y\]"),
        ('{"rows": 1, "rows": 2}', '"rows" twice'),
        ('{"name": "shopping"}', "holds no maze"),
        ('{"maze":\n ["S.G"', "line 2, column 8"),
        ('{"maze": ' + "[" * 100_000, "nested too deeply"),
        ('{"maze": ' + "9" * 5000 + "}", "thousands of digits"),
    ],
    ids=lambda value: value[-30:],
)
def test_faulty_json_is_refused_at_the_fault(text, message):
    with pytest.raises(FormatError, match=message):
        mazecore.loads(text)
