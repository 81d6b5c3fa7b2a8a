import runpy

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazecore.kit.union_find import UnionFind
from support import ROOT

ITEMS = range(12)
pairs = st.lists(st.tuples(st.sampled_from(ITEMS), st.sampled_from(ITEMS)), max_size=20)


def depth(sets, item):
    steps = 0
    while sets.parents[item] != item:
        item, steps = sets.parents[item], steps + 1
    return steps


def chain(size, **settings):
    sets = UnionFind(range(size), **settings)
    for item in range(size - 1):
        sets.union(item, item + 1)
    return sets


@given(pairs, st.booleans(), st.booleans())
def test_the_sets_are_the_components_that_networkx_finds(pairs, by_rank, compress):
    sets = UnionFind(ITEMS, by_rank=by_rank, compress=compress)
    graph = networkx.empty_graph(ITEMS)
    for a, b in pairs:
        assert sets.union(a, b) == (not networkx.has_path(graph, a, b))
        graph.add_edge(a, b)
    assert sets.sets() == sorted(map(sorted, networkx.connected_components(graph)))


def test_without_rank_a_tree_can_be_a_chain_and_find_needs_no_recursion():
    sets = chain(5000, by_rank=False, compress=False)
    assert sets.find(0) == 4999
    assert depth(sets, 0) == 4999


def test_compression_points_every_item_passed_at_the_root():
    sets = chain(6, by_rank=False)
    sets.find(2)
    assert dict(sets.parents) == {0: 1, 1: 2, 2: 5, 3: 5, 4: 5, 5: 5}


def test_rank_keeps_the_depth_within_the_logarithm():
    assert max(depth(chain(64, compress=False), item) for item in range(64)) == 1
    worst = UnionFind(range(64), compress=False)
    for size in (1, 2, 4, 8, 16, 32):
        for item in range(0, 64, 2 * size):
            worst.union(item, item + size)
    assert max(depth(worst, item) for item in range(64)) == 6


def test_adding_an_item_again_leaves_it_in_its_set():
    sets = UnionFind("ab")
    sets.union("a", "b")
    sets.add("a")
    sets.add("c")
    assert sets.sets() == [["a", "b"], ["c"]]


def test_an_item_that_was_never_added_is_an_error():
    with pytest.raises(KeyError):
        UnionFind("ab").union("a", "z")


Board = runpy.run_path(str(ROOT / "examples" / "go_board.py"))["Board"]


def test_the_go_example_plays_out_as_the_lesson_has_it():
    board = Board(3, 4)
    for colour, point in zip("bwbwb", [6, 8, 9, 4, 5], strict=True):
        board.play(colour, point)
    assert board.neighbours(5) == [6, 9, 4, 1]
    assert (board.blocks.parents[5], board.blocks.parents[9]) == (6, 6)
    board.play("w", 0)
    assert board.liberties(0) == {1}
    board.play("b", 1)
    assert board.liberties(0) == set()


@given(st.dictionaries(st.sampled_from(ITEMS), st.sampled_from("bw")))
def test_the_liberties_of_a_go_block_are_the_empty_points_beside_it(stones):
    board = Board(3, 4)
    for point, colour in stones.items():
        board.play(colour, point)
    lines = networkx.convert_node_labels_to_integers(networkx.grid_2d_graph(3, 4))
    for stone, colour in stones.items():
        friends = lines.subgraph(point for point in stones if stones[point] == colour)
        block = networkx.node_connected_component(friends, stone)
        assert board.liberties(stone) == networkx.node_boundary(lines, block) - stones.keys()
