from fractions import Fraction
from itertools import pairwise
from math import dist, floor, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazecore import Grid, Unsuitable, solve
from support import grid, grids, least

pytest.importorskip("mazecore_solver_theta_star")


def crossed(a, b):
    """The positions whose insides a line passes through, by sampling between its crossings."""
    pieces = 2 * max(abs(a[0] - b[0]), 1) * max(abs(a[1] - b[1]), 1)
    shares = (Fraction(2 * piece + 1, 2 * pieces) for piece in range(pieces))
    points = (
        tuple(floor(p + (q - p) * share + Fraction(1, 2)) for p, q in zip(a, b, strict=True))
        for share in shares
    )
    return list(dict.fromkeys(points))


@settings(max_examples=150)
@given(grids(most=10, costs=False), st.sampled_from(["never", "clear", "cut"]))
def test_its_lines_are_clear_and_no_longer_than_the_best_moves(maze, rule):
    result = solve(maze.replace(diagonal=rule), "theta-star")
    maze = maze.replace(diagonal="cut" if rule == "cut" else "clear")
    if least(maze) is None:
        assert result.status == "unreachable"
        return
    assert result.path[0] == maze.start
    assert maze.is_goal(result.path[-1])
    assert result.cost == pytest.approx(sum(dist(a, b) for a, b in pairwise(result.path)))
    assert result.cost <= least(maze) + 1e-9
    for line in pairwise(result.path):
        for here, there in pairwise(crossed(*line)):
            assert there in [to for _, to, _ in maze.moves(here)]


def test_an_empty_room_takes_one_line():
    result = solve(Grid(31, 41, start=(0, 0), goals=[(30, 40)]), "theta-star")
    assert (result.path, result.cost) == (((0, 0), (30, 40)), 50)


@pytest.mark.parametrize(("rule", "cost"), [("never", 2), ("clear", 2), ("cut", sqrt(2))])
def test_it_grazes_a_corner_only_where_corners_may_be_cut(rule, cost):
    assert solve(grid("S#/.G", diagonal=rule), "theta-star").cost == pytest.approx(cost)


def test_it_does_not_pass_between_walls_that_touch():
    assert solve(grid("S#./#../..G", diagonal="cut"), "theta-star").status == "unreachable"


def test_a_line_keeps_to_one_way_moves():
    rightwards = Grid(1, 3, passages=b"\2\2\0", start=(0, 0), goals=[(0, 2)])
    assert solve(rightwards, "theta-star").cost == 2
    assert solve(rightwards.replace(start=(0, 2), goals=[(0, 0)]), "theta-star").cost is None


@pytest.mark.parametrize(
    ("maze", "why"), [(grid("S2G"), "cost 1"), (grid("S#/#G", diagonal="always"), "touch")]
)
def test_it_refuses_a_grid_where_lines_would_give_a_wrong_answer(maze, why):
    with pytest.raises(Unsuitable, match=why):
        solve(maze, "theta-star")
