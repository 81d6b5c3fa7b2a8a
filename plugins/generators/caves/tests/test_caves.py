from itertools import pairwise

import pytest

from mazecore import generate
from support import least


def test_solid_rock_still_has_a_tunnel_and_nothing_else():
    cave = generate("caves", 9, 14, seed=1, rock=1)
    assert least(cave) == 8 + 13
    assert sum(cave.floor) == 8 + 13 + 1


def test_no_rock_leaves_one_open_hall():
    assert all(generate("caves", 9, 14, seed=1, rock=0).floor)


@pytest.mark.parametrize("seed", range(3))
def test_the_rock_gathers_into_masses(seed):
    floor = generate("caves", 60, 60, seed=seed).floor
    assert 0.4 < sum(floor) / len(floor) < 0.75
    # Among scattered tiles, half would differ from the next.
    assert sum(a != b for a, b in pairwise(floor)) / len(floor) < 0.2
