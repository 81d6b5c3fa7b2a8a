import signal
import subprocess
import sys

import pytest

pytest.importorskip("mazecore_engine_numba")

BEGIN = "import sys\nfrom mazecore import Grid, solve\n"


def printed(code):
    return subprocess.check_output([sys.executable, "-c", BEGIN + code], text=True).split()


def test_a_short_query_on_a_huge_map_does_not_import_numba_but_a_long_one_does():
    assert printed(
        "huge = Grid(2000, 2000, start=(0, 0))\n"
        "for goal in (3, 3), (1999, 1999):\n"
        "    print(solve(huge.replace(goals=[goal]), 'bfs').engine, 'numba' in sys.modules)"
    ) == ["flat", "False", "numba", "True"]


def test_many_small_searches_repay_the_import():
    engines = printed(
        "room = Grid(200, 200, start=(0, 0), goals=[(199, 199)])\n"
        "print(*(solve(room, 'bfs').engine for _ in range(10)))"
    )
    assert (engines[0], engines[-1]) == ("flat", "numba")


def test_a_search_that_proves_large_is_started_again_and_keeps_its_limit():
    assert printed(
        "result = solve(Grid(700, 700, start=(0, 0)), 'bfs', limit=400_000)\n"
        "print(result.engine, result.status, result.expanded)"
    ) == ["numba", "gave-up", "400000"]


def test_without_a_working_numba_the_search_still_runs():
    assert printed(
        "sys.modules['numba'] = None\n"
        "print(solve(Grid(1000, 1000, start=(0, 0), goals=[(0, 999)])).steps)"
    ) == ["999"]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_is_heard_in_the_middle_of_a_search_and_spoils_no_later_one():
    assert printed(
        "import signal\n"
        "def ctrl_c(_, frame):\n"
        "    if frame.f_code.co_name == '_best_first' and 0 < frame.f_locals['tally'][0] < 8e6:\n"
        "        signal.setitimer(signal.ITIMER_REAL, 0)\n"
        "        raise KeyboardInterrupt\n"
        "room = Grid(3000, 3000, start=(0, 0), goals=[(2999, 2999)])\n"
        "signal.signal(signal.SIGALRM, ctrl_c)\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)\n"
        "try:\n"
        "    solve(room, 'dijkstra', engine='numba')\n"
        "except KeyboardInterrupt:\n"
        "    print(solve(room.replace(goals=[(9, 9)]), 'dijkstra', engine='numba').cost)"
    ) == ["18"]
