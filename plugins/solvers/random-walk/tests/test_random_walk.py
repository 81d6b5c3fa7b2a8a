import tracemalloc

from mazecore import Grid, solve
from support import grid


def test_the_path_is_the_walk_with_its_loops_erased():
    events = []
    result = solve(grid("S.../..../...G"), "random-walk", seed=2, watch=events.append)
    walk = [event.state for event in events if event.kind in ("visit", "goal")]
    erased = []
    for position in walk:
        erased = erased[: erased.index(position)] if position in erased else erased
        erased.append(position)
    assert len(walk) > len(erased)
    assert (list(result.path), result.expanded) == (erased, len(walk) - 1)


def test_with_no_path_wanted_memory_stays_constant():
    room = Grid(500, 500, start=(250, 250))

    def peak(steps):
        tracemalloc.start()
        solve(room, "random-walk", seed=1, path=False, limit=steps)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)  # the first call imports the plugin
    assert peak(20_000) < peak(200) + 5000
