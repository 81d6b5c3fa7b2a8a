from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import inf, sqrt
from random import Random
from statistics import mean, stdev

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import binomtest

import mazecore
from mazecore import Graph, Grid, Unsuitable, analyze
from mazecore.kit.analyses.reports import as_text
from mazecore_analysis_walk_odds import exact, no_return, numeric
from mazecore_analysis_walk_odds.chain import GOAL, Chain
from support import TEXTBOOK, as_networkx, graphs, grid, grids, maze

small = grids(most=4, costs=False, diagonals=False) | graphs(most=6)


def odds(subject, **options):
    return analyze(subject, "walk-odds", **options)


def textbook(*flags):
    return maze("analyze", "walk-odds", TEXTBOOK, "--json", *flags).json


def corridor(steps):
    return Grid(1, steps + 1, start=(0, 0), goals=[(0, steps)])


def test_the_textbook_odds_are_the_published_fractions():
    assert textbook() == {
        "steps": 40,
        "first_arrival": "1/5566277615616",
        "arrival_within": "1/5566277615616",
        "expected_steps": "1633952/235",
        "never": "0",
        "no_return": "19/128",
        "simulation": None,
    }
    assert textbook("--steps", 41)["first_arrival"] == "0"
    assert textbook("--steps", 42)["first_arrival"] == "5/2783138807808"
    for steps, chance in ((100, 1.2903939826e-05), (200, 0.0013917769560)):
        within = Fraction(textbook("--steps", steps)["arrival_within"])
        assert float(within) == pytest.approx(chance, rel=1e-10)


@given(small, st.integers(1, 12))
def test_the_odds_are_those_of_the_powers_of_the_whole_matrix(subject, steps):
    states = list(as_networkx(subject))
    goals = np.array([subject.is_goal(state) for state in states])
    matrix = np.zeros((len(states), len(states)))
    for row, state in enumerate(states):
        targets = [] if goals[row] else [to for _, to, _ in subject.moves(state)]
        for target in targets or [state]:
            matrix[row, states.index(target)] += 1 / (len(targets) or 1)

    def within(count):
        return np.linalg.matrix_power(matrix, count)[states.index(subject.start)] @ goals

    found = odds(subject, steps=steps)
    assert float(found.arrival_within) == pytest.approx(within(steps))
    assert float(found.first_arrival) == pytest.approx(within(steps) - within(steps - 1))
    assert float(found.never) == pytest.approx(1 - within(2**20), abs=1e-8)
    if found.never:
        assert found.expected_steps == inf
    else:
        times = np.linalg.pinv(np.diag(~goals) @ (np.eye(len(states)) - matrix) @ np.diag(~goals))
        assert float(found.expected_steps) == pytest.approx(
            times[states.index(subject.start)].sum()
        )


@given(small)
def test_the_chance_of_no_return_is_the_sum_over_every_walk(subject):
    def chance(path):
        if subject.is_goal(path[-1]):
            return 1
        fresh = [to for _, to, _ in subject.moves(path[-1]) if to not in path]
        return sum(Fraction(chance([*path, to]), len(fresh)) for to in fresh)

    assert odds(subject).no_return == chance([subject.start])


@given(small, st.integers(1, 200))
def test_floating_point_agrees_with_the_fractions(subject, steps):
    chain = Chain.of(subject)
    assume(chain.start not in (GOAL, chain.lost))
    found = odds(subject, steps=steps)
    true = [found.first_arrival, found.arrival_within, found.expected_steps, found.never]
    floats = [*numeric.arrival(chain, steps), *numeric.ending(chain)]
    assert floats == pytest.approx(list(map(float, true)), rel=1e-9, abs=1e-290)


@pytest.mark.parametrize("steps", [150, 151, 214, 700])
def test_following_only_the_states_that_matter_loses_nothing(steps):
    chain = Chain.of(Grid(2, 300, start=(0, 150), goals=[(1, 1)]))
    true = list(map(float, exact.arrival(chain, steps)))
    assert list(numeric.arrival(chain, steps)) == pytest.approx(true, rel=1e-9, abs=0)


def test_a_long_corridor_takes_the_square_of_its_length():
    found = odds(corridor(20_000))
    assert found.expected_steps == pytest.approx(20_000**2, rel=1e-11)
    assert (found.first_arrival, found.never, found.no_return) == (0, 0, 1)
    assert "less than 1e-300" in as_text(found)
    assert odds(corridor(1010)).first_arrival == pytest.approx(2.0**-1009, abs=0)


def test_any_number_of_steps_is_answered_on_a_small_maze():
    assert textbook("--steps", 10**18)["arrival_within"] == pytest.approx(1)


def test_too_many_steps_on_a_large_maze_are_refused():
    with pytest.raises(Unsuitable, match=r"Up to steps=\d+ is within reach"):
        odds(corridor(2000), steps=10**12)


def test_a_walk_too_long_for_floats_is_refused_and_not_misreported():
    edges = [*pairwise(range(1200)), *((state, 0) for state in range(1200))]
    with pytest.raises(Unsuitable, match="too long for floating point"):
        odds(Graph(edges, directed=True, start=0, goals=[1199]))


def test_a_maze_too_large_to_solve_is_refused():
    with pytest.raises(Unsuitable, match="up to 1,100,000 junctions"):
        odds(Grid(1100, 1100, start=(0, 0), goals=[(9, 9)]))


def test_a_sealed_goal_is_never_reached():
    found = maze("analyze", "walk-odds", "--json", "--steps", 9, stdin="S.#G").json
    assert (found["never"], found["expected_steps"], found["arrival_within"]) == ("1", None, "0")


def test_a_simulation_says_so_and_its_interval_holds_the_truth(monkeypatch):
    monkeypatch.setattr(no_return, "_MOST_STEPS_TO_ENUMERATE", -1000)
    monkeypatch.setattr(no_return, "_MOST_WALKS", 3000)
    found = odds(mazecore.load(TEXTBOOK), seed=1)
    trial = found.simulation
    interval = binomtest(trial.arrived, trial.walks).proportion_ci(0.95, "wilson")
    assert (trial.low, trial.high) == pytest.approx(tuple(interval))
    assert trial.low < 19 / 128 < trial.high
    assert "simulated" in as_text(found)
    assert found == odds(mazecore.load(TEXTBOOK), seed=1)


def runs(subject, solver, count):
    search, seeds = next(p for p in mazecore.plugins("solver") if p.name == solver), Random(0)
    return [search.load()(seed=seeds.getrandbits(64))(subject) for _ in range(count)]


def assert_as_often(hits, count, chance):
    assert binomtest(hits, count, float(chance)).pvalue > 0.001


def test_the_random_walk_solver_behaves_as_computed():
    subject, count = grid("S../.#./..G/.##"), 3000
    lengths = [result.expanded for result in runs(subject, "random-walk", count)]
    for steps in (4, 6, 12):
        found = odds(subject, steps=steps)
        assert_as_often(Counter(lengths)[steps], count, found.first_arrival)
        assert_as_often(sum(n <= steps for n in lengths), count, found.arrival_within)
    assert abs(mean(lengths) - found.expected_steps) < 3.3 * stdev(lengths) / sqrt(count)


def test_the_no_return_solver_behaves_as_computed():
    subject = mazecore.load(TEXTBOOK)
    arrived = sum(result.status == "solved" for result in runs(subject, "no-return", 3000))
    assert_as_often(arrived, 3000, odds(subject).no_return)
