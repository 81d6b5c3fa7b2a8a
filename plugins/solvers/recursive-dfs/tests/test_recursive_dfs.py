from hypothesis import given

from mazecore import solve
from support import grid, grids


@given(grids())
def test_it_visits_in_the_order_of_the_recursive_program(maze):
    order = []

    def go(state):
        if maze.is_goal(state):
            return True
        order.append(state)
        return any(to not in order and go(to) for _, to, _ in maze.moves(state))

    events = []
    assert bool(solve(maze, "recursive-dfs", watch=events.append).path) == go(maze.start)
    assert [event.state for event in events if event.kind == "visit"] == order


def test_a_seed_shuffles_the_order():
    room = grid("S../.../..G")
    assert len({solve(room, "recursive-dfs", seed=seed).path for seed in range(20)}) > 3
