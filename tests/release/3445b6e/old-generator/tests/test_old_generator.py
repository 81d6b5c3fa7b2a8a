from mazecore import generate, solve
from mazecore.testing import check_generator

# isort: split
from mazecore_generator_old_generator import OldGenerator


def test_it_passes_the_general_checks() -> None:
    check_generator(OldGenerator)


def test_a_full_lean_makes_one_long_corridor_of_each_row() -> None:
    maze = generate(OldGenerator, 2, 3, lean=1)
    assert solve(maze).moves == ("down", "right", "right")
