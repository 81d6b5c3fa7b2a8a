import json
import shutil
import subprocess

import pytest

import mazecore
from mazecore import Graph
from support import TEXTBOOK, grid, maze

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def laid_out(text, engine="dot"):
    command = ["dot", f"-K{engine}", "-Tjson"]
    ran = subprocess.run(command, input=str(text), capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stderr) == (0, "")
    return json.loads(ran.stdout)


@needs_graphviz
@pytest.mark.parametrize("engine", ["dot", "neato"])
def test_graphviz_draws_the_textbook_maze_with_its_route(engine):
    graph = laid_out(maze("run", TEXTBOOK, "--renderer", "dot").out, engine)
    assert (len(graph["objects"]), len(graph["edges"]), graph["directed"]) == (16, 18, False)
    assert sum(int(edge["label"]) for edge in graph["edges"] if "penwidth" in edge) == 40


@needs_graphviz
def test_graphviz_shows_names_as_they_are():
    names = ['say "hi"', "ends in \\", "\\N &lt; <b>", "Zürich", "node"]
    graph = laid_out(mazecore.render(Graph(nodes=names, start="node"), "dot"))
    shown = [op["text"] for node in graph["objects"] for op in node["_ldraw_"] if "text" in op]
    assert shown == names


def test_a_corridor_that_costs_more_one_way_is_two_arrows():
    text = str(mazecore.render(grid("S.9"), "dot"))
    assert '"s" -> "1" [label="10"]' in text
    assert '"1" -> "s" [label="2"]' in text


def test_an_any_angle_route_is_refused():
    ran = maze("run", TEXTBOOK, "--solver", "theta-star", "--renderer", "dot")
    assert ran.status == 2
    assert "do not keep to corridors" in ran.err
