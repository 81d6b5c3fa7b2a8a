from itertools import pairwise

import pytest

from mazecore import generate, solve


@pytest.mark.parametrize("hill_size", [1, 6, 1000])
def test_the_costs_are_the_whole_numbers_from_1_to_9(hill_size):
    assert set(generate("terrain", 30, 40, seed=1, hill_size=hill_size).costs) == set(range(1, 10))


def test_larger_hills_have_gentler_slopes():
    def roughness(hill_size):
        costs = generate("terrain", 30, 40, seed=1, hill_size=hill_size).costs
        return sum(abs(a - b) for a, b in pairwise(costs))

    assert roughness(1) > 2 * roughness(4) > 4 * roughness(16)


def test_the_fewest_steps_are_not_the_cheapest_route():
    land = generate("terrain", 20, 30, seed=1)
    assert solve(land, "bfs").cost > solve(land, "dijkstra").cost
