from collections import Counter

from mazecore import generate


def test_a_wide_maze_is_split_by_a_wall_with_one_door():
    grid = generate("division", 20, 25, seed=1)
    doors = Counter(
        col
        for row, col in grid.positions()
        for via, _, _ in grid.moves((row, col))
        if via == "right"
    )
    assert 1 in doors.values()
