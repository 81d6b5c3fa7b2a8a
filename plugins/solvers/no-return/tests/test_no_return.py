from mazecore import solve
from support import grid


def test_it_either_arrives_or_says_where_it_is_stuck():
    results = [solve(grid("..S.G"), "no-return", seed=seed) for seed in range(20)]
    assert {(result.status, result.message) for result in results} == {
        ("solved", ""),
        ("gave-up", "stuck at (0, 0): every neighbour has been visited"),
    }
