from mazecore import generate


def test_growing_from_the_newest_cell_leaves_fewer_dead_ends():
    def dead_ends(newest):
        grid = generate("growing-tree", 30, 30, seed=1, newest=newest)
        return sum(len(grid.moves(cell)) == 1 for cell in grid.positions())

    assert dead_ends(1) < dead_ends(0.8) < dead_ends(0)
