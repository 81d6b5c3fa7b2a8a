"""The one loop, and the solvers made from it, against networkx and published orders."""

import random
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazecore
from mazecore import Graph, Grid, Node, Priority, Queue, Stack, Unsuitable, fringe_search, solve
from support import (
    REAL,
    TEXTBOOK,
    assert_legal,
    graphs,
    grid,
    grids,
    least,
    needs_real_files,
    positions,
    real_rows,
)

SOLVERS = {plugin.name: plugin.load()().promises for plugin in mazecore.plugins("solver")}
mazes = grids() | graphs()


def events_of(maze, solver, **options):
    events = []
    return solve(maze, solver, watch=events.append, **options), events


@pytest.mark.parametrize("name", [name for name in SOLVERS if not SOLVERS[name].any_angle])
@given(maze=mazes)
def test_every_solver_gives_legal_routes_and_keeps_its_promises(name, maze):
    promises = SOLVERS[name]
    try:
        result = solve(maze, name, seed=1, limit=None if promises.complete else 500)
    except Unsuitable:
        return
    cheapest = least(maze)
    if result.status == "solved":
        assert_legal(maze, result)
    if result.status == "unreachable":
        assert cheapest is None
    if promises.complete:
        assert result.status == ("unreachable" if cheapest is None else "solved")
    if promises.least_cost:
        assert result.cost == pytest.approx(cheapest)
    if promises.fewest_steps:
        assert result.steps == least(maze, weight=None)


class AnyOrder:
    def __init__(self, random):
        self.nodes, self.random = [], random

    def push(self, node):
        self.nodes.insert(self.random.randint(0, len(self.nodes)), node)

    def pop(self):
        return self.nodes.pop()

    def __len__(self):
        return len(self.nodes)


@given(
    mazes, st.randoms(use_true_random=True), st.sampled_from(["never", "until-expanded", "cheaper"])
)
def test_the_loop_is_complete_with_any_fringe_that_loses_no_node(maze, random, revisit):
    result = solve(maze, fringe=AnyOrder(random), revisit=revisit)
    assert result.solver == "generic"
    assert result.status == ("unreachable" if least(maze) is None else "solved")
    if result.path:
        assert_legal(maze, result)


@given(grids(), st.floats(1, 5))
def test_weighted_astar_is_within_its_weight_of_the_least_cost(maze, weight):
    cheapest, result = least(maze), solve(maze, "astar", weight=weight)
    assert result.cost is None if cheapest is None else result.cost <= weight * cheapest + 1e-9


@given(graphs(), st.randoms(use_true_random=True))
def test_astar_is_right_with_an_estimate_that_is_admissible_but_inconsistent(graph, random):
    guesses = {n: (least(graph.replace(start=n)) or 0) * random.choice([0, 1]) for n in graph.nodes}

    class Guessing:
        start, is_goal, moves, estimate = graph.start, graph.is_goal, graph.moves, guesses.get

    assert solve(Guessing(), "astar").cost == least(graph)


@given(mazes, st.sampled_from(["bfs", "dfs", "dijkstra", "recursive-dfs"]), st.integers(0, 12))
def test_a_limit_stops_a_search_only_if_it_needs_more(maze, name, limit):
    free, limited = solve(maze, name), solve(maze, name, limit=limit)
    if free.expanded <= limit:
        assert limited == free
    else:
        assert (limited.status, limited.expanded) == ("gave-up", limit)


@pytest.mark.parametrize(("name", "expanded"), [("bfs", 129), ("dfs", 40)])
def test_the_textbook_maze_takes_the_published_work(name, expanded):
    result = solve(mazecore.load(TEXTBOOK), name)
    assert (result.steps, result.expanded) == (40, expanded)


@needs_real_files
def test_the_course_programs_visiting_orders_are_reproduced():
    names = {"queue": "bfs", "stack": "dfs", "recursive": "recursive-dfs"}
    rows = real_rows("course/visit_orders.csv")
    assert len(rows) > 20
    for row in rows:
        maze = mazecore.load(REAL / "course" / row["file"])
        result, events = events_of(maze, names[row["order"]])
        visits = [event.state for event in events if event.kind == "visit"]
        assert visits == [maze.start, *positions(row["visited"])], row
        assert list(result.path[-1:]) == positions(row["finish"]), row


def test_marking_on_adding_loses_the_cheapest_route_and_the_default_rule_keeps_it():
    triangle = Graph([("a", "c", 3), ("a", "b", 1), ("b", "c", 1)], start="a", goals=["c"])
    assert solve(triangle, fringe="priority", revisit="never").cost == 3
    assert solve(triangle, fringe="priority", goal_test="added").cost == 3
    assert solve(triangle, fringe="priority").cost == 2


@pytest.mark.parametrize(("diagonal", "expanded"), [("never", 169), ("clear", 99)])
def test_astar_goes_straight_across_an_open_room(diagonal, expanded):
    room = Grid(100, 100, start=(0, 0), goals=[(99, 70)], diagonal=diagonal)
    assert solve(room, "astar").expanded == expanded
    assert solve(room, "astar", ties="first-in").expanded > 2 * expanded


def test_a_solver_that_needs_an_estimate_refuses_by_name_and_the_default_does_without():
    graph = Graph([("a", "b", 2)], start="a", goals=["b"])
    with pytest.raises(Unsuitable, match="astar needs an estimate"):
        solve(graph, "astar")
    assert solve(graph).cost == 2


def test_a_negative_cost_in_a_users_maze_is_refused():
    class Downhill:
        start = 0

        def is_goal(self, state):
            return False

        def moves(self, state):
            return [("over", 1 - state, -1)]

    with pytest.raises(Unsuitable, match="costs -1"):
        solve(Downhill())


def test_a_misspelt_rule_is_refused():
    with pytest.raises(mazecore.UsageError, match="Did you mean never"):
        fringe_search(grid("SG"), Queue(), revisit="nevr")


def test_the_three_fringes_give_their_orders_and_never_compare_states():
    nodes = [Node(object(), cost) for cost in random.Random(1).choices(range(5), k=40)]
    orders = [
        (Queue(), nodes),
        (Stack(), nodes[::-1]),
        (Priority(lambda node: node.cost), sorted(nodes, key=lambda node: node.cost)),
    ]
    for fringe, expected in orders:
        deque(map(fringe.push, nodes))
        assert [fringe.pop() for _ in range(len(fringe))] == expected


def test_turning_agrees_with_networkx_on_poses_and_every_general_solver_works_on_it():
    @given(grids(most=5), st.sampled_from([0, 1, 10]), st.sampled_from([None, "right", "up"]))
    def check(base, turn_cost, facing):
        compass = ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"]

        def turns(a, b):
            apart = 0 if a is None else abs(compass.index(a) - compass.index(b))
            return min(apart, 8 - apart) / 2

        poses = [(p, f) for p in base.positions() for f in (None, *compass)]
        edges = [
            ((p, f), (to, via), cost + turn_cost * turns(f, via))
            for p, f in poses
            for via, to, cost in base.moves(p)
        ]
        goals = [pose for pose in poses if base.is_goal(pose[0])]
        plain = Graph(edges, nodes=poses, directed=True, start=(base.start, facing), goals=goals)
        cheapest = least(plain)
        for name in ("astar", "dijkstra", "bidirectional"):
            result = solve(mazecore.Turning(base, turn_cost, facing), name)
            assert result.cost == pytest.approx(cheapest), name

    check()


def test_a_walled_in_goal_is_still_a_goal_when_turns_cost_something():
    assert solve(mazecore.Turning(grid("S.#G"), 1)).message == "no route leads to a goal"
