from mazecore import Grid, solve
from mazecore.testing import check_solver

# isort: split
from mazecore_solver_old_solver import OldSolver


def test_it_passes_the_general_checks() -> None:
    check_solver(OldSolver)


def test_it_goes_round_a_wall() -> None:
    maze = Grid.from_text("S#G\n...")
    result = solve(maze, OldSolver)
    assert result.moves == ("down", "right", "right", "up")
