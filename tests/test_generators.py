"""What holds for every generator."""

import json
import os
import random
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import mazecore
from mazecore import generate
from support import ROOT, as_networkx, least, maze, registered

ALL = sorted(folder.name for folder in (ROOT / "plugins" / "generators").iterdir())
TILED = ["caves", "terrain"]
PERFECT = [name for name in ALL if name not in TILED]
SHAPES = [(1, 1), (1, 2), (2, 1), (1, 9), (9, 1), (2, 2), (2, 7), (7, 2), (5, 8), (13, 11)]
SEEDS = range(4)


def passages(grid):
    """The maze as a plain graph, once it is known that every passage goes both ways."""
    arcs = as_networkx(grid)
    assert all(arcs.has_edge(b, a) for a, b in arcs.edges())
    return networkx.Graph(arcs)


def dead_ends(grid):
    return sum(degree == 1 for _, degree in passages(grid).degree)


@pytest.mark.parametrize("name", PERFECT)
def test_a_perfect_maze_is_a_spanning_tree_of_the_grid(name):
    for rows, cols in SHAPES:
        for seed in SEEDS:
            grid = generate(name, rows, cols, seed=seed)
            graph = passages(grid)
            assert grid.thin
            assert len(graph) == rows * cols
            assert networkx.is_tree(graph), (rows, cols, seed)


@pytest.mark.parametrize("name", ALL)
def test_a_route_leads_from_the_top_left_to_the_bottom_right(name):
    for rows, cols in SHAPES:
        for seed in SEEDS:
            grid = generate(name, rows, cols, seed=seed)
            assert (grid.rows, grid.cols) == (rows, cols)
            assert (grid.start, grid.goals) == ((0, 0), ((rows - 1, cols - 1),))
            assert least(grid) is not None, (rows, cols, seed)


def test_a_deep_maze_needs_no_recursion():
    assert mazecore.solve(generate("backtracker", 1, 5000, seed=1)).steps == 4999


# Seeds

# A change here changes the maze that somebody's seed stands for.
PINNED = {
    "aldous-broder": "006b3ada",
    "backtracker": "6b1a72e8",
    "binary-tree": "da8d9459",
    "caves": "77809d90",
    "division": "9478f7c9",
    "eller": "2405ee22",
    "growing-tree": "97952a0c",
    "hunt-and-kill": "0482b46e",
    "kruskal": "185b0168",
    "prim": "272b3ca3",
    "sidewinder": "615b6a72",
    "terrain": "802a60f8",
    "wilson": "b9fc3f57",
}
FINGERPRINTS = """
import json, sys, zlib, mazecore
def fingerprint(name):
    grids = [mazecore.generate(name, 17, 23, seed=seed) for seed in (0, 7, 2**70)]
    if grids[0].thin:
        grids.append(mazecore.generate(name, 17, 23, seed=7, braid=0.5))
    return f"{zlib.crc32(b''.join(g.exits + bytes(g.costs or b'') for g in grids)):08x}"
print(json.dumps({name: fingerprint(name) for name in sys.argv[1:]}))
"""


def pythons():
    """This Python, and each supported one that pyenv has."""
    versions = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")
    others = sorted(versions.glob("3.1[1-9].*/bin/python"))
    return {"this": sys.executable} | {path.parents[1].name: str(path) for path in others}


@pytest.mark.parametrize("version", pythons())
def test_a_seed_gives_the_pinned_maze_in_a_new_process(version):
    # What generating imports is pure Python, so another version can borrow it from this one.
    stdlib = Path(os.__file__).parent
    borrowed = [p for p in sys.path if "-packages" in p or not Path(p).is_relative_to(stdlib)]
    printed = subprocess.check_output(
        [pythons()[version], "-B", "-c", FINGERPRINTS, *ALL],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(borrowed), "PYTHONHASHSEED": "random"},
    )
    assert json.loads(printed) == PINNED


@pytest.mark.parametrize("plugin", mazecore.plugins("generator"), ids=lambda plugin: plugin.name)
def test_a_generator_draws_only_on_the_numbers_that_python_promises_to_keep(plugin):
    options = {"braid": 0.5} if plugin.name in PERFECT else {}
    only_random = SimpleNamespace(random=random.Random(3).random)
    before = random.getstate()
    made = plugin.load()(**options)(9, 9, only_random)
    assert made == generate(plugin.name, 9, 9, seed=3, **options)
    assert random.getstate() == before


@pytest.mark.parametrize("name", ALL)
def test_another_seed_or_none_gives_another_maze(name):
    grids = [generate(name, 20, 20, seed=seed) for seed in (1, 2, None, None)]
    assert len({(grid.exits, bytes(grid.costs or b"")) for grid in grids}) == len(grids)


# Uniformity


def chance_if_uniform(name, rows, cols, each):
    """The p-value of a chi-square test over all spanning trees, with `each` expected of each."""
    trees = round(networkx.number_of_spanning_trees(networkx.grid_2d_graph(rows, cols)))
    (make,) = (plugin.load()() for plugin in mazecore.plugins("generator") if plugin.name == name)
    source = random.Random(1)
    counts = Counter(make(rows, cols, source).exits for _ in range(trees * each))
    return chisquare([*counts.values(), *[0] * (trees - len(counts))]).pvalue


@pytest.mark.parametrize("name", ["wilson", "aldous-broder"])
def test_every_maze_is_equally_likely(name):
    assert chance_if_uniform(name, 3, 3, each=100) > 0.01


# Kruskal's bias is slight: it can make each of the 192 trees, at nearly the right rate.
@pytest.mark.parametrize("name", ["kruskal", "prim"])
def test_the_same_test_finds_a_biased_generator_out(name):
    assert chance_if_uniform(name, 3, 3, each=100) < 1e-4


# Braiding


@given(st.sampled_from(PERFECT), st.integers(2, 9), st.integers(2, 9), st.floats(0, 1))
def test_braiding_opens_that_share_of_the_dead_ends_and_closes_nothing(name, rows, cols, share):
    perfect, braided = (generate(name, rows, cols, seed=5, braid=p) for p in (0, share))
    opened = dead_ends(perfect) - dead_ends(braided)
    assert opened - round(share * dead_ends(perfect)) in (0, 1)
    assert not networkx.difference(passages(perfect), passages(braided)).edges


@pytest.mark.parametrize("name", PERFECT)
def test_full_braiding_leaves_no_dead_end_but_a_single_corridors(name):
    assert dead_ends(generate(name, 8, 9, seed=1, braid=1)) == 0
    assert dead_ends(generate(name, 1, 9, seed=1, braid=1)) == 2


# The command line


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(("rows", "cols"), [(1, 2), (1, 6), (6, 1), (2, 2), (7, 12)])
def test_the_output_pipes_into_maze_run_as_the_same_maze(name, rows, cols):
    made = maze("generate", name, "--rows", rows, "--cols", cols, "--seed", 4)
    assert (made.status, made.err) == (0, "")
    grid = generate(name, rows, cols, seed=4)
    assert mazecore.loads(made.data) == grid
    ran = maze("run", "--renderer", "json", stdin=made.data)
    assert (ran.json["cost"], ran.err) == (least(grid), "")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["wilsen"], "Did you mean wilson?"),
        (["prim", "--rows", 0], "at least one row"),
        (["prim", "--braid", 1.5], "--braid must be from 0 to 1"),
        (["prim", "--braid", "nan"], "--braid takes a number"),
        (["caves", "--braid", 1], "--braid is not an option of the generator caves"),
        (["prim", "--rows", 10**6, "--cols", 10**6], "--max-positions"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(args, message, tmp_path):
    ran = maze("generate", *args, "-o", tmp_path / "out.txt")
    assert ran.status == 2
    assert message in ran.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("args", [["-o", "out.nonsense"], ["--to", "nonsense"]])
def test_an_unknown_format_is_refused_before_the_work_begins(args):
    calls = []
    with registered("generator", "slow", lambda *given: calls.append(given)):
        ran = maze("generate", "slow", *args)
    assert (ran.status, calls) == (2, [])
    assert "nonsense" in ran.err


@pytest.mark.parametrize("name", PERFECT)
def test_the_gallery_shows_the_maze_that_its_command_makes(name):
    shown = mazecore.load(ROOT / "docs" / "images" / f"generator-{name}.png")
    assert shown == generate(name, 16, 16, seed=1)


@pytest.mark.parametrize("name", ["wilson", "aldous-broder"])
@pytest.mark.parametrize("shape", [None, "hex"])
def test_a_random_walk_warns_before_it_starts_on_a_long_narrow_maze(name, shape):
    with warnings.catch_warnings():
        warnings.simplefilter("error", mazecore.Note)
        generate(name, 2, 50, shape=shape, seed=1)
        with pytest.raises(mazecore.Note, match=f"{name} is slow"):
            generate(name, 2, 10_000, shape=shape)
