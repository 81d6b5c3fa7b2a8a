from mazecore import generate, solve


def test_the_way_to_the_top_never_goes_down():
    grid = generate("sidewinder", 8, 9, seed=1)
    for cell in grid.positions():
        assert "down" not in solve(grid.replace(start=cell, goals=[(0, 0)])).moves
