"""The measure of difficulty, and choosing by it."""

from math import log2

import networkx
import pytest

from mazecore import generate
from mazecore.kit.generators.difficulty import difficulty
from support import grid


@pytest.mark.parametrize(
    ("drawing", "score"),
    [("S...G", 0), ("S.G/#.#", 1), ("S.G../#.###/#..##", 2), ("S#G", None)],
)
def test_only_wrong_turns_before_the_goal_count(drawing, score):
    assert difficulty(grid(drawing)) == score


@pytest.mark.parametrize("shape", ["square", "hex", "polar"])
def test_it_is_the_stated_sum_by_networkx(shape):
    made = generate("wilson", 7, 7, shape=shape, seed=3)
    tree = networkx.Graph((a, b) for a in made.states() for _, b, _ in made.moves(a))
    route = networkx.shortest_path(tree, made.start, made.goals[0])
    off = tree.subgraph(set(tree) - set(route))
    turns = [turn for cell in route[:-1] for turn in tree[cell] if turn in off]
    depths = [1 + max(networkx.shortest_path_length(off, turn).values()) for turn in turns]
    assert difficulty(made) == pytest.approx(sum(log2(1 + depth) for depth in depths))


@pytest.mark.parametrize(
    "design", [{}, {"shape": "hex"}, {"shape": "polar"}, {"shape": "triangle", "floors": 2}]
)
def test_the_levels_rise_and_both_ends_are_on_the_border(design):
    for seed in range(3):
        levels = ("easy", "medium", "hard")
        mazes = [generate("wilson", 7, 7, seed=seed, difficulty=d, **design) for d in levels]
        easy, medium, hard = map(difficulty, mazes)
        assert easy < medium < hard
        for *_, row, col in (end for made in mazes for end in (made.start, *made.goals)):
            assert row == 6 if design.get("shape") == "polar" else {row, col} & {0, 6}


@pytest.mark.parametrize("name", ["caves", "prim"])
@pytest.mark.parametrize("size", [1, 2, 12])
def test_a_level_always_leaves_a_route(name, size):
    assert difficulty(generate(name, size, size, seed=1, difficulty="hard")) is not None
