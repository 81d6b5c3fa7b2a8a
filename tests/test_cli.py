"""The command-line contract: input, output, exit statuses, and how a run ends."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mazecore
from support import REAL, ROOT, TEXTBOOK, maze, needs_real_files, real_rows, registered

MAZE = str(Path(sys.executable).with_name("maze"))
ENDLESS = ["run", "--solver", "random-walk", "--limit", "1000000000", "--renderer", "events"]
WRONG = ROOT / "tests" / "wrong_plugins.py"


def test_with_no_maze_it_solves_the_textbook_maze_and_says_so():
    ran = maze("run", "--solver", "dfs", "--renderer", "ascii")
    assert ran.status == 0
    assert "built-in textbook maze" in ran.err
    assert "dfs: solved in 40 steps, cost 40, 40 expanded" in ran.out


def test_json_has_the_keys_of_the_contract():
    data = maze("run", TEXTBOOK, "--solver", "bfs", "--renderer", "json").json
    expected = {"status": "solved", "solver": "bfs", "format": "text", "rows": 17, "cols": 17}
    expected |= {"start": [15, 5], "goals": [[7, 9]], "steps": 40, "cost": 40, "expanded": 129}
    assert {key: data[key] for key in expected} == expected
    assert (len(data["path"]), len(data["moves"])) == (41, 40)
    assert data["seconds"] > 0


@needs_real_files
@pytest.mark.parametrize("piped", [False, True])
def test_the_textbook_course_and_cs50_files_give_their_answers(piped):
    for row in real_rows("expected.csv", "textbook/", "course/", "cs50/"):
        path = REAL / row["file"]
        where = {"stdin": path.read_bytes()} if piped else {}
        ran = maze("run", *([] if piped else [path]), "--renderer", "json", **where)
        if row["moves"] == "invalid":
            assert (ran.status, ran.out) == (2, ""), row
            assert "line " in ran.err and "column " in ran.err
        elif row["moves"].isdigit():
            assert (ran.status, ran.json["steps"], ran.err) == (0, int(row["moves"]), ""), row
        else:
            assert (ran.status, ran.json["status"], ran.json["steps"]) == (1, "unreachable", None)


def test_a_maze_with_no_goal_is_explored_whole():
    ran = maze("run", "--renderer", "json", stdin="S..\n.#.")
    assert (ran.status, ran.json["expanded"], ran.json["cost"]) == (1, 5, None)
    assert "no goal" in ran.json["message"]


def test_start_and_goals_can_be_given():
    flags = ["--start", "0,4", "--goal", "0,0", "--goal", "0,2", "--renderer", "json"]
    data = maze("run", *flags, stdin="S...G").json
    assert (data["path"], data["start_from"]) == ([[0, 4], [0, 3], [0, 2]], "options")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--solver", "bsf"], "Did you mean bfs?"),
        (["--renderer", "asci"], "Did you mean ascii?"),
        (["--fringe", "stak"], "Did you mean stack?"),
        (["--format", "txt"], "Did you mean text?"),
        (["--solvr", "bfs"], "--solver"),
        (["--solver", "bfs", "--weight", "2"], "It belongs to the solver astar"),
        (["--solver", "bfs", "--fringe", "stack"], "has a fringe of its own"),
        (["--fringe", "nowhere.py:Mine"], "nowhere.py: there is no such file"),
        (["--fringe", f"{WRONG}:RightFring"], "Did you mean RightFringe?"),
        (["--start", "north"], "--start takes ROW,COL"),
        (["--limit", "-1"], "from 0 up"),
        (["--diagonal", "yes"], "never"),
        (["--facing", "up"], "Give --turn-cost too"),
        (["--max-positions", "2"], "raise the limit with --max-positions"),
        (["-o", "route.xyz"], "cannot be written as .xyz"),
        (["-o", "no/such/folder.txt"], "cannot be written"),
        (["missing.txt"], "missing.txt: there is no such file"),
        (["."], "cannot be read"),
    ],
)
def test_bad_usage_gets_one_message_and_status_2(args, message):
    ran = maze("run", *args, stdin="S.G")
    assert (ran.status, ran.out, ran.err.count("error:")) == (2, "", 1)
    assert message in ran.err


def test_a_fringe_in_a_file_needs_no_packaging_and_has_options():
    coin = f"{ROOT / 'examples' / 'coin.py'}:Coin"
    newest = maze("run", "--fringe", coin, "--newest", "1", "--renderer", "json").json
    stack = maze("run", "--fringe", "stack", "--renderer", "json").json
    assert (newest["solver"], newest["expanded"]) == ("generic", stack["expanded"])


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("NoLength", "has no __len__"),
        ("ForgetsToReturn", "gave None"),
        ("ComparesNodes", "failed in push"),
    ],
)
def test_a_fringe_that_breaks_the_protocol_is_told_how_with_status_3(name, how):
    ran = maze("run", TEXTBOOK, "--fringe", f"{WRONG}:{name}")
    assert ran.status == 3
    assert how in ran.err


@pytest.mark.parametrize("source", ["class Mine(:", "raise SystemExit(0)", "import no_such_module"])
def test_a_file_that_does_not_load_is_status_3(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    ran = maze("run", TEXTBOOK, "--fringe", f"{tmp_path / 'mine.py'}:Mine")
    assert ran.status == 3
    assert "mine.py:Mine does not load" in ran.err


@pytest.mark.parametrize(
    "error", [ZeroDivisionError("oops"), SystemExit(0), EOFError("oops"), OSError(5, "oops")]
)
def test_a_plugin_that_fails_is_named_and_the_old_output_survives(tmp_path, error):
    def crash(job, out):
        out.write("half")
        raise error

    old = tmp_path / "route.txt"
    old.write_text("old")
    with registered("renderer", "crash", crash):
        ran = maze("run", TEXTBOOK, "--renderer", "crash", "-o", old)
    assert ran.status == 3
    assert 'the renderer "crash"' in ran.err and "Traceback" not in ran.err
    assert (old.read_text(), os.listdir(tmp_path)) == ("old", ["route.txt"])


def test_the_extension_picks_the_renderer_and_a_link_is_written_through(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "route.JSON").symlink_to("real")
    assert maze("run", TEXTBOOK, "-o", tmp_path / "route.JSON").out == ""
    assert json.loads((tmp_path / "real").read_text())["steps"] == 40
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_the_output_never_replaces_the_maze(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("S.G")
    assert maze("run", path, "-o", path).status == 2
    assert path.read_text() == "S.G"


def test_control_characters_in_a_file_name_do_not_reach_the_terminal():
    assert "\\x1b[2J" in maze("run", "\x1b[2J.txt").err


def test_plugins_lists_every_plugin_and_all_of_them_load():
    listed = maze("plugins", "--json").json
    assert {"kind": "solver", "name": "bfs", "distribution": "mazecore"}.items() <= next(
        plugin for plugin in listed if plugin["name"] == "bfs"
    ).items()
    assert [plugin for plugin in listed if plugin["error"] or not plugin["summary"]] == []


def test_version():
    assert maze("--version")[:2] == (0, f"mazecore {mazecore.__version__}\n")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("run --solver di", "dijkstra"),
        ("run --wei", "--weight"),
        ("run --ties f", "first-in"),
        ("plu", "plugins"),
    ],
)
def test_the_shell_completes_names_and_options(typed, offered):
    words = {"COMP_WORDS": f"maze {typed}", "COMP_CWORD": str(len(typed.split()))}
    env = os.environ | words | {"_MAZE_COMPLETE": "complete_bash"}
    assert subprocess.check_output([MAZE], env=env, text=True).split() == [offered]


@pytest.mark.parametrize(("ending", "status"), [("pipe", 141), ("ctrl-c", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(tmp_path, ending, status):
    (tmp_path / "sealed.txt").write_text("S.#G")
    with subprocess.Popen(
        [MAZE, *ENDLESS, tmp_path / "sealed.txt"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a background job ignores it
    ) as process:
        process.stdout.readline()
        if ending == "pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@pytest.mark.parametrize(
    ("flag", "name", "how"),
    [
        ("--solver", "ThroughWalls", "which is a wall"),
        ("--fringe", "ChangesTheCost", "its moves add up to 40"),
    ],
)
def test_a_route_that_is_not_what_it_claims_is_never_passed_off_as_right(flag, name, how):
    ran = maze("run", TEXTBOOK, flag, f"{WRONG}:{name}")
    assert (ran.status, how in ran.err) == (3, True)
    raced = maze("compare", TEXTBOOK, "--solver", "bfs", flag, f"{WRONG}:{name}", "--json").json
    assert [(row["wrong"], how in row["message"]) for row in raced] == [
        (False, False),
        (True, True),
    ]


def test_a_solver_with_the_wrong_parameters_is_told_the_right_ones(tmp_path):
    (tmp_path / "mine.py").write_text("def search(maze, start, goal): ...")
    ran = maze("run", TEXTBOOK, "--solver", f"{tmp_path}/mine.py:search")
    assert ran.status == 3
    assert "A solver takes (maze, *, watch=None, limit=None)" in ran.err


def test_a_constructors_bare_argument_is_an_option_that_must_be_given(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from mazecore import Priority\n"
        "class Mine(Priority):\n"
        "    def __init__(self, sign):\n"
        "        super().__init__(lambda node: node.depth * sign + 0)\n"
    )
    run = ("run", TEXTBOOK, "--fringe", f"{tmp_path / 'mine.py'}:Mine")
    assert "needs --sign" in maze(*run).err
    assert "solved in 40 steps" in maze(*run, "--sign", "1").out


def test_the_summary_says_when_turns_cost_or_junctions_were_searched():
    assert "(a quarter turn costs 5)" in maze("run", TEXTBOOK, "--turn-cost", 5).out
    assert "(searched by junctions)" in maze("run", TEXTBOOK, "--junctions").out
