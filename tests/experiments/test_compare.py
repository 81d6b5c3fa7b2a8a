import random
import statistics
from collections import deque

import pytest

import mazecore
from mazecore import Graph, UsageError
from mazecore.experiments import compare
from support import ROOT, TEXTBOOK, grid, least, maze, registered
from unruly import named

LOOPS = ROOT / "examples" / "mazes" / "loops.txt"
TERRAIN = ROOT / "examples" / "mazes" / "terrain.txt"


def solvers(*names):
    return [word for name in names for word in ("--solver", name)]


def test_each_object_is_what_run_prints_with_the_excess_added():
    rows = maze("compare", TERRAIN, *solvers("bfs", "dijkstra", "dfs"), "--json").json
    assert [row["solver"] for row in rows] == ["bfs", "dijkstra", "dfs"]
    best = least(mazecore.load(TERRAIN))
    for row in rows:
        alone = maze("run", TERRAIN, "--solver", row["solver"], "--renderer", "json").json
        assert {key: row[key] for key in alone} == alone | {"seconds": row["seconds"]}
        assert (row["least_cost"], row["excess"]) == (best, row["cost"] - best)
    assert rows[0]["excess"] > 0


def test_the_table_has_a_row_for_each_solver_and_fringe():
    ran = maze("compare", "--solver", "bfs", "--fringe", "stack", "--fringe", "queue")
    heading, bfs, *rest = (line.split() for line in ran.out.splitlines())
    assert heading[:6] == ["solver", "status", "steps", "cost", "excess", "expanded"]
    assert bfs[:6] == ["bfs", "solved", "40", "40", "0", "129"]
    assert ([row[0] for row in rest], ran.status) == (["stack", "queue"], 0)


def test_with_no_solver_named_all_that_suit_take_part():
    with pytest.warns(mazecore.Note, match="do not suit this maze: astar"):
        table = compare(Graph([("a", "b", 2)], start="a", goals=["b"]), seeds=2)
    names = {standing.solver for standing in table}
    assert {"bfs", "dijkstra", "random-walk"} <= names
    assert not names & {"astar", "generic", "wall-follower"}
    assert {standing.result.cost for standing in table} == {2}


def test_a_random_solver_reports_its_success_rate_and_spread_over_seeds():
    loops = mazecore.load(LOOPS)
    results = [mazecore.solve(loops, "no-return", seed=seed) for seed in range(3, 15)]
    steps = [result.steps for result in results if result.steps]
    assert 1 < len(steps) < 12
    words = ("compare", LOOPS, "--solver", "no-return", "--seed", 3, "--seeds", 12)
    [row] = maze(*words, "--timeout", "inf", "--json").json
    assert (row["runs"], row["seed"], row["success_rate"]) == (12, 3, len(steps) / 12)
    assert row["expanded"] == results[0].expanded
    spread = {"min": min(steps), "median": statistics.median(steps), "max": max(steps)}
    assert row["spread"]["steps"] == spread
    assert f"{len(steps) / 12:.0%}" in maze(*words).out


def test_a_solver_that_uses_the_global_generator_counts_as_random_and_repeats():
    before = random.getstate()
    first, second = (compare(mazecore.load(LOOPS), [named("toss"), "bfs"]) for _ in range(2))
    assert [standing.runs for standing in first] == [10, 1]
    spread = first[named("toss")].spread
    assert spread == second[named("toss")].spread
    assert spread["expanded"].min < spread["expanded"].max
    assert random.getstate() == before


def test_a_solver_that_misbehaves_costs_only_its_own_row(tmp_path):
    (tmp_path / "broken.py").write_text("import no_such_module\n")
    expected = {
        named("Raises"): ("failed", "KeyError"),
        named("Exits"): ("failed", "SystemExit"),
        named("Vanishes"): ("failed", "exit status 7"),
        named("Killed"): ("failed", "signal 9"),
        named("Babbles"): ("failed", "not a Result"),
        named("Priceless"): ("failed", "costs nan"),
        named("Refuses"): ("refused", "not this maze"),
        f"{tmp_path}/broken.py:X": ("failed", "no_such_module"),
        named("Chatters"): ("solved", ""),
        "bfs": ("solved", ""),
    }
    ran = maze("compare", TEXTBOOK, *solvers(*expected), "--json")
    assert [row["solver"] for row in ran.json] == list(expected)
    for row in ran.json:
        status, words = expected[row["solver"]]
        assert (row["status"], words in row["message"]) == (status, True), row
        assert row.keys() == ran.json[-1].keys()
    assert ran.status == 0


def test_a_solver_that_never_ends_is_stopped():
    names = named("Spins"), named("SpinsInC"), "bfs"
    rows = maze("compare", TEXTBOOK, *solvers(*names), "--timeout", 1.5, "--json").json
    assert [row["status"] for row in rows] == ["timed-out", "timed-out", "solved"]


def test_a_broken_promise_is_marked_and_messages_stay_text():
    ran = maze("compare", TEXTBOOK, *solvers(named("Dear"), named("Raises")))
    assert " wrong " in ran.out
    assert "its route costs 42, but the least is 40" in ran.out
    assert "\x1b" not in ran.out


def test_each_solver_takes_the_options_that_it_knows():
    textbook = mazecore.load(TEXTBOOK)
    table = compare(textbook, ["astar", "bfs"], weight=5)
    assert table["astar"].result == mazecore.solve(textbook, "astar", weight=5)
    assert table["astar"].result != mazecore.solve(textbook, "astar")
    assert table["bfs"].result == mazecore.solve(textbook, "bfs")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--solver", "bfz"], "Did you mean bfs?"),
        (["--solver", "bfs", "--weight", "2"], "--weight is not an option"),
        (["--solver", "astar", "--weight", "-2"], "--weight must be at least 0"),
        (["--fringe", "gone.py:X"], "no such file"),
        (["--timeout", "0"], "--timeout"),
        (["--timeout", "nan"], "--timeout"),
        (["--seeds", "0"], "--seeds"),
        (["--limit", "-1"], "limit"),
        (["--engine", "steam"], 'no engine "steam"'),
        (["-o", "race.doc"], "cannot be written as .doc"),
    ],
)
def test_wrong_usage_is_one_error(words, message):
    ran = maze("compare", TEXTBOOK, *words)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True), ran.err


def test_the_exit_status_says_when_nothing_was_solved():
    assert maze("compare", "-", "--solver", "bfs", stdin="S.#G\n..##\n").status == 1
    assert maze("compare", TEXTBOOK, "--solver", named("Raises")).status == 3


def test_a_maze_with_no_start_is_one_error():
    with pytest.raises(UsageError, match="no start"):
        compare(grid("..G"), ["bfs"])


def test_classes_that_no_file_holds_reach_the_worker():
    class Line:
        start = 0

        def is_goal(self, state):
            return state == 3

        def moves(self, state):
            return [("on", state + 1, 2)]

    class Pile(deque):
        push = deque.append

    table = compare(Line(), "bfs", fringes=[Pile])
    assert [(each.solver, each.result.path) for each in table] == [
        ("bfs", (0, 1, 2, 3)),
        ("Pile", (0, 1, 2, 3)),
    ]


def test_the_race_draws_the_very_searches_of_the_table(tmp_path):
    class Counts:
        extensions = (".counts",)

        def __call__(self, job, out): ...

        def race(self, jobs, out):
            out.writelines(f"{job.name} {job.run(lambda _: None).expanded}\n" for job in jobs)

    names = "random-walk", named("toss"), named("Killed")
    path = tmp_path / "race.counts"
    with registered("renderer", "counts", Counts):
        rows = maze("compare", LOOPS, *solvers(*names), "-o", path, "--json").json
    assert path.read_text().splitlines() == [f"{r['solver']} {r['expanded']}" for r in rows[:2]]


@pytest.mark.parametrize("suffix", ["svg", "html"])
def test_a_race_names_every_solver(tmp_path, suffix):
    path = tmp_path / f"race.{suffix}"
    assert maze("compare", LOOPS, "--solver", "greedy", "--fringe", "beam", "-o", path).status == 0
    assert all(name in path.read_text() for name in ("greedy", "beam"))


def test_the_engine_is_passed_on_and_named():
    ran = maze("compare", TEXTBOOK, *solvers("bfs", "random-walk"), "--engine", "flat")
    heading, bfs, walk = (line.split() for line in ran.out.splitlines()[:3])
    assert (heading[-1], bfs[-1], walk[1]) == ("engine", "flat", "refused")
