"""Programs written against a release still work, and what it stored still opens."""

import csv
import importlib
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
from functools import reduce
from pathlib import Path

import attrs
import pytest

import mazecore
from release import record
from support import maze

RELEASE = Path(__file__).with_name("3445b6e")
SURFACE = json.loads((RELEASE / "surface.json").read_text("utf-8"))


@pytest.fixture
def copied(tmp_path, monkeypatch):
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_every_module_still_imports():
    for name in SURFACE["modules"]:
        assert importlib.import_module(name)


def member(owner, name):
    """A field of an attrs class is an attribute of the class only if it has slots."""
    is_field = isinstance(owner, type) and attrs.has(owner) and name in attrs.fields_dict(owner)
    return None if is_field else getattr(owner, name)


def test_every_public_name_takes_the_arguments_that_it_took():
    for reference, before in SURFACE["signatures"].items():
        path, name = reference.split(":")
        now = record.parameters(reduce(member, name.split("."), importlib.import_module(path)))
        if before is None:
            continue
        old, new = ([parameter.split(" ", 2) for parameter in each] for each in (before, now))
        positional = [[n for n, kind, _ in each if "POSITIONAL" in kind] for each in (old, new)]
        assert positional[1][: len(positional[0])] == positional[0], reference
        kept = {name: (kind, default) for name, kind, default in new}
        for name, kind, default in old:
            kind_now, default_now = kept.pop(name)
            assert kind_now == kind, reference
            assert default in ("required", default_now), reference
        required = [n for n, (k, d) in kept.items() if d == "required" and "VAR" not in k]
        assert not required, reference


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_every_flag_is_still_offered(command):
    helps = maze(command, "--help").out + maze(command, "--help-all").out
    offered = set(re.findall(r"--[\w-]+", helps))
    assert set(SURFACE["flags"][command]) - offered == set()


def test_every_plugin_is_still_there():
    now = {f"{plugin.kind} {plugin.name}" for plugin in mazecore.plugins() if not plugin.error}
    assert set(SURFACE["plugins"]) - now == set()


@pytest.mark.parametrize("command", SURFACE["keys"])
def test_every_json_key_is_still_printed(command, copied):
    data = maze(*command.split()).json
    assert set(SURFACE["keys"][command]) - set(data[0] if isinstance(data, list) else data) == set()


def test_a_seed_gives_the_maze_that_it_gave():
    for name, rows, cols, options, digest in SURFACE["generated"]:
        assert record.digest(mazecore.generate(name, rows, cols, **options)) == digest, name


@pytest.mark.parametrize("name", record.stored())
def test_json_files_and_pickles_open_whole(name):
    value = record.stored()[name]
    unpickled = pickle.loads((RELEASE / f"{name}.pickle").read_bytes())
    for opened in (mazecore.load(RELEASE / f"{name}.json"), unpickled):
        assert opened == value
        assert getattr(opened, "layout", None) == getattr(value, "layout", None)
        assert mazecore.solve(opened.replace(start=value.start)) == mazecore.solve(value)
        assert mazecore.loads(mazecore.dumps(opened, "json")) == value
        assert pickle.loads(pickle.dumps(opened)) == value


def test_a_pickled_result_opens_whole():
    result = pickle.loads((RELEASE / "result.pickle").read_bytes())
    assert result == mazecore.solve(record.stored()["grid"])
    assert result.solver == "astar"


def test_a_pickled_picture_is_still_solved_and_drawn():
    grid = pickle.loads((RELEASE / "picture.pickle").read_bytes())
    assert grid.origin.backdrop.data == (RELEASE / "picture.png").read_bytes()
    assert json.loads(str(mazecore.render(grid, "json")))["steps"] == 2
    assert mazecore.render(grid, "png").data.startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_half_finished_bench_rows_resume(name, copied):
    before = Path(name).read_text().splitlines()[:-1]
    ran = maze(*record.BENCH, "-o", name)
    assert (ran.status, "already has 3 of the 8 rows" in ran.err) == (0, True), ran.err
    lines = Path(name).read_text().splitlines()
    rows = csv.DictReader(lines) if name.endswith("csv") else map(json.loads, lines)
    assert lines[: len(before)] == before
    assert [int(row["number"]) for row in rows] == list(range(1, 9))


@pytest.mark.parametrize("kind", record.KINDS)
def test_a_package_that_maze_new_wrote_passes_its_own_tests(kind, copied):
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"],
        cwd=f"old-{kind}",
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "2 passed" in ran.stdout, ran.stdout
