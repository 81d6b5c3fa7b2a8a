"""What the tests share: the real files, the command line, random mazes, and an oracle."""

import csv
import io
import json
import math
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import networkx
import pytest
from hypothesis import strategies as st

import mazecore
from mazecore import Graph, Grid
from mazecore.cli import main

ROOT = Path(__file__).parent.parent
REAL = ROOT.parent / "shared" / "mazes"
TEXTBOOK = ROOT / "mazecore" / "cli" / "textbook.txt"

needs_real_files = pytest.mark.skipif(not REAL.is_dir(), reason="../shared/mazes is absent")


def real_rows(table="expected.csv", *prefixes):
    """The right answers for the files that start with a prefix; none if they are absent."""
    if not REAL.is_dir():
        return []
    with (REAL / table).open(newline="", encoding="utf-8") as stream:
        return [row for row in csv.DictReader(stream) if row["file"].startswith(prefixes or "")]


def positions(text):
    """`1,2;3,4` as a list of positions."""
    return [tuple(map(int, pair.split(","))) for pair in text.split(";") if pair]


class Ran(NamedTuple):
    status: int
    out: str
    err: str
    data: bytes

    @property
    def json(self):
        return json.loads(self.out)


def maze(*args, stdin=b""):
    """Run the command line in this process."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with (
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = main([str(arg) for arg in args])
    written = out.buffer.getvalue()
    return Ran(status, written.decode(errors="replace"), err.getvalue(), written)


@contextmanager
def registered(kind, name, plugin):
    mazecore.register(kind, name, plugin)
    try:
        yield
    finally:
        mazecore.unregister(kind, name)


def grid(drawing, **settings):
    """A grid from a drawing whose rows are separated by slashes."""
    return Grid.from_text(drawing.replace("/", "\n"), **settings)


@st.composite
def grids(draw, most=7, costs=True, diagonals=True, thin=True):
    """Small grids with loops, rooms, sealed parts, and one to three goals."""
    random = draw(st.randoms(use_true_random=True))
    rows, cols = draw(st.integers(1, most)), draw(st.integers(1, most))
    is_thin, density = thin and draw(st.booleans()), draw(st.sampled_from([0.25, 0.1, 0.4, 0]))
    places = list(product(range(rows), range(cols)))
    start, *goals = (random.choice(places) for _ in range(draw(st.integers(2, 4))))
    floor = bytes(is_thin or p in (start, *goals) or random.random() >= density for p in places)
    passages = bytearray(len(places)) if is_thin else None
    for index in range(len(places) if is_thin else 0):
        for step, out, back in ((1, 2, 1), (cols, 8, 4)):
            if index + step < len(places) and random.random() >= density:
                passages[index] |= out
                passages[index + step] |= back
    prices = draw(st.sampled_from([[1], [1, 2, 9], [0.1, 1, 2.5], [0, 1, 3]])) if costs else [1]
    return Grid(
        rows,
        cols,
        floor,
        passages=passages,
        thin=is_thin,
        costs=[random.choice(prices) for _ in places],
        start=start,
        goals=goals,
        diagonal=draw(st.sampled_from(["never", "clear", "cut", "always"]))
        if diagonals
        else "never",
    )


@st.composite
def graphs(draw, most=9, directed=True):
    """Small weighted graphs with parallel edges, loops and lone nodes."""
    nodes = [f"n{i}" for i in range(draw(st.integers(1, most)))]
    node = st.sampled_from(nodes)
    return Graph(
        draw(st.lists(st.tuples(node, node, st.integers(0, 9)), min_size=2, max_size=3 * most)),
        nodes=nodes,
        directed=directed and draw(st.booleans()),
        start=draw(node),
        goals=draw(st.lists(node, min_size=1, max_size=2)),
    )


def as_networkx(maze):
    """Every move of a Grid or a Graph, as a networkx multigraph with `weight`."""
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(maze.nodes if isinstance(maze, Graph) else maze.positions())
    for state in list(graph):
        graph.add_weighted_edges_from((state, to, cost) for _, to, cost in maze.moves(state))
    return graph


def least(maze, weight="weight"):
    """The least cost by networkx, or with `weight=None` the fewest steps. None with no route."""
    lengths = networkx.shortest_path_length(as_networkx(maze), maze.start, weight=weight)
    return min((lengths[goal] for goal in maze.goals if goal in lengths), default=None)


def assert_legal(maze, result):
    """The route goes from the start to a goal by the maze's own moves, at the cost it claims."""
    assert result.path[0] == maze.start
    assert maze.is_goal(result.path[-1])
    low = high = 0
    for (a, b), label in zip(pairwise(result.path), result.moves, strict=True):
        prices = [cost for via, to, cost in maze.moves(a) if (via, to) == (label, b)]
        assert prices, f"no move {label} from {a} to {b}"
        low, high = low + min(prices), high + max(prices)
    assert low <= result.cost <= high or math.isclose(low, result.cost)
