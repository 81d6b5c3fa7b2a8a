import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazecore import Graph, solve
from mazecore_solver_d_star_lite import Planner
from support import assert_legal, grid, grids, least


@given(grids(), st.randoms(use_true_random=True))
def test_after_every_change_and_move_the_route_costs_what_a_fresh_search_finds(board, random):
    planner = Planner(board)
    places = [(row, col) for row in range(board.rows) for col in range(board.cols)]
    for _ in range(12):
        now, route = planner.maze.replace(start=planner.position), planner.route()
        assert route.cost == pytest.approx(solve(now, "astar").cost) == pytest.approx(least(now))
        if route.path:
            assert_legal(now, route)
        planner.move_to(random.choice([*route.path[:3], random.choice(list(now.positions()))]))
        place = random.choice(places)
        if place == planner.position or now.is_goal(place) or random.random() < 0.5:
            planner.change(floor=[place], costs={place: random.choice([0, 0.3, 1, 1, 7])})
        else:
            planner.change(walls=[place])


def test_a_graph_is_repaired_from_the_states_whose_moves_changed():
    def roads(toll):
        return Graph([("a", "b", 1), ("b", "c", toll), ("a", "c", 5)], start="a", goals=["c"])

    planner = Planner(roads(1))
    assert planner.route().cost == 2
    planner.update(roads(9), ["b", "c"])
    assert planner.route().path == ("a", "c")


def test_with_no_change_there_is_no_work():
    planner = Planner(grid("S..../.###./....G"))
    first = planner.route()
    planner.move_to(first.path[1])
    assert (first.expanded > 0, planner.route().expanded) == (True, 0)


def test_the_walker_enters_a_dead_end_that_it_could_not_see():
    board, visits = grid("S...#G/.####./......"), []
    result = solve(board, "d-star-lite", watch=lambda event: visits.append(event.state))
    assert (0, 3) in visits
    assert result.cost == least(board)


def test_positions_may_come_from_numpy():
    planner = Planner(grid("S.G/..."))
    planner.route()
    planner.change(walls=np.array([[0, 1]]))
    planner.move_to(np.array([1, 0]))
    assert planner.route().cost == 3
