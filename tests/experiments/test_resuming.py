import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from mazecore.experiments import Row, bench
from mazecore.experiments.rowfile import RowFile
from support import TEXTBOOK, maze
from unruly import at_the_gate, field_list, is_running, named, stored, wait_for

either_format = pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GATE", str(tmp_path))
    field_list(tmp_path)


@pytest.mark.parametrize(
    ("name", "blow", "status"),
    [("rows.csv", signal.SIGKILL, -9), ("rows.jsonl", signal.SIGTERM, 130)],
)
def test_after_a_kill_the_same_command_loses_and_doubles_no_row(tmp_path, name, blow, status):
    words = "bench", "field.map.scen", "--solver", "random-walk", "--solver", named("Gated")
    words += "--row", "3", "--jobs", "2"
    path = tmp_path / name
    with subprocess.Popen([sys.executable, "-m", "mazecore", *words, "-o", name]) as running:
        try:
            searcher, _ = at_the_gate(tmp_path)
            wait_for(lambda: path.read_bytes().count(b"\n") >= 12)
            rival = maze(*words, "-o", name)
        finally:
            running.send_signal(blow)
    assert running.returncode == status
    assert (rival.status, "in use" in rival.err) == (2, True)
    wait_for(lambda: not is_running(searcher))
    before = path.read_bytes()

    (tmp_path / "open").touch()
    resumed = maze(*words, "-o", name, "--json")
    maze(*words, "-o", f"whole-{name}")
    assert (resumed.status, resumed.json["queries"]) == (0, 24)
    assert path.read_bytes().startswith(before)
    assert stored(path) == stored(tmp_path / f"whole-{name}")


@either_format
def test_a_file_cut_at_any_byte_is_mended(tmp_path, name):
    rows = [
        Row(experiment="x1", number=n, solver="-é", maze='a,"b"', status="solved", cost=0.1)
        for n in (1, 2, 3)
    ]

    def finish(path):
        with closing(RowFile(path, "x1")) as file:
            found = list(file.stored())
            for row in rows[len(found) :]:
                file.append(row)
        assert found == rows[: len(found)]
        return path.read_bytes()

    path = tmp_path / name
    whole = finish(path)
    for length in range(len(whole) + 1):
        os.truncate(path, length)
        assert finish(path) == whole


@either_format
def test_a_run_resumes_in_the_middle_of_a_query_with_other_jobs(tmp_path, name):
    path, arguments = tmp_path / name, ("field.map.scen", ["dfs", "bfs", "random-walk"])
    first, whole = bench(*arguments, output=path), stored(path)
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:8]) + lines[8][:40])
    second = bench(*arguments, output=path, jobs=2)
    assert stored(path) == whole
    assert [t.expanded for t in second.solvers.values()] == [
        t.expanded for t in first.solvers.values()
    ]
    done = path.read_bytes()
    assert bench(*arguments, output=path).data() == second.data()
    assert path.read_bytes() == done


@either_format
@pytest.mark.parametrize(
    "content", [b"name,mark\nAda,9\n", b"one line with no end", b'{"a": 1}\n', b"\0\xff\n", b"\n"]
)
def test_a_file_that_holds_something_else_is_left_alone(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    ran = maze("bench", TEXTBOOK, "-o", name)
    assert (ran.status, "holds something else" in ran.err) == (2, True)
    assert (tmp_path / name).read_bytes() == content


@either_format
def test_the_rows_of_another_experiment_are_left_alone(tmp_path, name):
    shutil.copy(named("")[:-1], "mine.py")
    words = "bench", "field.map.scen", "--solver", "mine.py:Sound", "-o", name
    maze(*words)
    before = (tmp_path / name).read_bytes()[:-9]
    (tmp_path / name).write_bytes(before)

    def assert_refused(*more):
        ran = maze(*words, *more)
        assert (ran.status, "another experiment" in ran.err) == (2, True), more
        assert (tmp_path / name).read_bytes() == before

    for more in ("--solver bfs", "--seed 1", "--limit 9", "--row 1", "--order up,down,left,right"):
        assert_refused(*more.split())
    assert_refused(TEXTBOOK)
    for edited in map(tmp_path.joinpath, ("mine.py", "field.map", "field.map.scen")):
        original = edited.read_bytes()
        edited.write_bytes(original + b"\n")
        assert_refused()
        edited.write_bytes(original)
    assert maze(*words).status == 0


@either_format
def test_rows_that_were_edited_are_left_alone(tmp_path, name):
    path = tmp_path / name
    maze("bench", "field.map.scen", "-o", name)
    lines = path.read_bytes().splitlines(keepends=True)
    for edited in (lines[:4] + lines[5:], [*lines[:4], lines[4][:60] + b"\n"]):
        path.write_bytes(b"".join(edited))
        ran = maze("bench", "field.map.scen", "-o", name)
        assert (ran.status, "line 5: this is not row" in ran.err) == (2, True)
        assert path.read_bytes() == b"".join(edited)
