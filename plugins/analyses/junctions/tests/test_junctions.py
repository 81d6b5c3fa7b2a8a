import re

from mazecore import Graph, analyze
from support import REAL, TEXTBOOK, grid, maze, needs_real_files


@needs_real_files
def test_the_textbook_tables_are_the_published_ones():
    answers = (REAL / "textbook" / "answers.md").read_text("utf-8")
    rows = re.findall(r"^\| (\w+) \| (\d+), (\d+) \| (\d+) \| (\d+) \| ?(\w*)", answers, re.M)
    edges = [[a, b, int(n)] for a, b, n in re.findall(r"(\w+)-(\w+) (\d+)[,.]", answers)]
    assert (len(rows), len(edges)) == (16, 18)

    def ask(name, *flags):
        return maze("analyze", name, TEXTBOOK, "--json", *flags).json

    assert ask("junctions", "--cells")["edges"] == edges
    assert ask("junctions")["edges"] == [[a, b, 2 * length] for a, b, length in edges]
    nodes, generations = ask("junctions")["nodes"], ask("generations")["generations"]
    distances = ask("distances", "--cells")["distances"]
    for name, row, col, generation, cost, previous in rows:
        assert nodes[name] == [int(row), int(col)]
        assert generations[name] == int(generation)
        assert distances[name] == {"cost": int(cost), "previous": previous or None}


def test_length_and_cost_are_told_apart():
    found = maze("analyze", "junctions", "--json", stdin="S5G9").json
    assert found["edges"] == [["1", "t", 1], ["s", "t", 2]]
    assert found["costs"] == [[1, 9], [6, 6]]
    assert found["corridors"][1] == [[0, 0], [0, 1], [0, 2]]
    assert "cost back" in maze("analyze", "junctions", stdin="S5G9").out


def test_a_map_needs_no_start():
    assert analyze(grid("..."), "junctions").nodes == {"1": (0, 0), "2": (0, 2)}


def test_a_graph_is_listed_as_it_stands():
    found = analyze(Graph([("a", "b", 2), ("b", "c", 3)]), "junctions")
    assert (list(found.nodes), found.length) == (["a", "b", "c"], 5)
