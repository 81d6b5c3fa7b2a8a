from mazecore import generate, solve


def test_the_way_to_the_top_left_goes_only_up_and_left():
    grid = generate("binary-tree", 8, 9, seed=1)
    for cell in grid.positions():
        assert set(solve(grid.replace(start=cell, goals=[(0, 0)])).moves) <= {"up", "left"}
