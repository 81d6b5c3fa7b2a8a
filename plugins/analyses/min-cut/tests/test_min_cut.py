import networkx
import pytest
from hypothesis import assume, given

from mazecore import Graph, Unsuitable, analyze
from support import TEXTBOOK, as_networkx, graphs, grid, grids, maze


@given(grids() | graphs())
def test_closing_the_passages_seals_the_goals_and_networkx_needs_as_many(subject):
    assume(not subject.is_goal(subject.start))
    moves = as_networkx(subject)
    pipes = networkx.DiGraph((goal, "sink") for goal in subject.goals)
    pipes.add_node(subject.start)
    for a, b in moves.edges():
        pipes.add_edge(a, b, capacity=moves.number_of_edges(a, b))
    found = analyze(subject, "min-cut")
    assert found.size == networkx.maximum_flow_value(pipes, subject.start, "sink")
    assert found.size == len(found.passages) == sum(link.marked for link in found.figure().links)
    for passage in found.passages:
        moves.remove_edge(*passage)
    assert networkx.descendants(moves, subject.start).isdisjoint(subject.goals)


def test_a_first_route_that_blocks_the_others_is_undone():
    edges = ["sa", "ab", "bt", "ac", "cd", "dt", "se", "ef", "fb"]
    graph = Graph(map(tuple, edges), directed=True, start="s", goals=["t"])
    assert analyze(graph, "min-cut").size == 2


def test_one_passage_seals_the_textbook_goal():
    found = maze("analyze", "min-cut", TEXTBOOK, "--json").json
    assert (found["size"], found["passages"]) == (1, [[[7, 11], [6, 11]]])


def test_a_goal_that_is_sealed_already_needs_no_cut():
    assert analyze(grid("S.#G"), "min-cut").size == 0


@pytest.mark.parametrize(("goals", "words"), [([], "no goal"), ([(0, 0)], "the start is a goal")])
def test_a_question_with_no_answer_is_refused(goals, words):
    with pytest.raises(Unsuitable, match=words):
        analyze(grid("S..", goals=goals), "min-cut")
