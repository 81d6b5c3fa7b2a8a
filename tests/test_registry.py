"""Finding plugins, their options, and the hooks."""

import subprocess
import sys
from typing import Literal

import pytest
from attrs import evolve, frozen

import mazecore
from mazecore import FringeSearch, Plugin, PluginError, Queue, UsageError, hookimpl, option, solve
from support import TEXTBOOK, grid, maze, registered

pytestmark = pytest.mark.usefixtures("flag_wording")


@frozen
class Knobs(FringeSearch):
    """A solver with one option of each type."""

    depth: int = option(1, "How deep.", least=0)
    share: float | None = option(None, "How much.")
    mood: Literal["calm", "wild"] = option("calm", "How.")
    tidy: bool = option(True, "Whether.")

    def fringe(self):
        return Queue()

    def __call__(self, maze, *, watch=None, limit=None):
        result = FringeSearch.__call__(self, maze, watch=watch, limit=limit)
        return evolve(result, message=repr(self))


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    return set(ran.stderr.split())


def test_importing_mazecore_loads_no_plugin_and_nothing_heavy():
    modules = imported_by("import mazecore")
    assert not {m for m in modules if m.startswith(("mazecore_", "mazecore.kit"))}
    assert not modules & {"typer", "numpy", "PIL"}


def test_a_run_imports_only_the_solver_and_renderer_that_it_uses():
    arguments = ["run", str(TEXTBOOK), "--solver", "astar", "--weight", "2"]
    modules = imported_by(f"from mazecore.cli import main; assert not main({arguments})")
    kinds = tuple(f"mazecore_{kind}" for kind in ("solver", "renderer", "fringe", "analysis"))
    assert {m for m in modules if m.startswith(kinds)} == {
        "mazecore_solver_astar",
        "mazecore_renderer_ascii",
    }
    assert not modules & {"numpy", "PIL", "scipy", "numba", "yaml", "matplotlib", "rich"}


def test_a_registered_plugins_fields_are_options_in_python_and_on_the_command_line():
    wanted = "Knobs(depth=3, share=0.5, mood='wild', tidy=False)"
    with registered("solver", "knobs", Knobs):
        assert (
            solve(grid("SG"), "knobs", depth=3, share=0.5, mood="wild", tidy=False).message
            == wanted
        )
        flags = ["--depth", 3, "--share=0.5", "--mood", "wild", "--no-tidy", "--renderer", "json"]
        assert maze("run", *flags, "-", "--solver", "knobs", stdin="SG").json["message"] == wanted
        assert "(knobs) How deep. [default: 1]" in " ".join(
            maze("run", "--solver", "knobs", "--help").out.split()
        )
        assert "--mood calm|wild" in maze("plugins", "knobs").out
    assert "knobs" not in [plugin.name for plugin in mazecore.plugins()]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth": "deep"}, "--depth takes a whole number, not 'deep'"),
        ({"depth": 1.5}, "--depth takes a whole number"),
        ({"depth": -1}, "--depth must be at least 0, not -1"),
        ({"share": "nan"}, "--share takes a number"),
        ({"mood": "clam"}, "one of calm, wild, not 'clam'. Did you mean calm"),
        ({"dept": 1}, "--dept is not an option of the solver Knobs. Did you mean --depth"),
        ({"weight": 2}, "It belongs to the solver astar"),
    ],
)
def test_a_wrong_option_is_refused_with_what_is_allowed(options, message):
    with pytest.raises(UsageError, match=message):
        solve(grid("SG"), Knobs, **options)


@pytest.mark.parametrize(
    ("plugin", "message"),
    [
        (42, "where a class is needed"),
        (type("Empty", (), {}), "has no __call__"),
        (type("Future", (Knobs,), {"api_version": 99}), "written for plugin API 99"),
    ],
)
def test_a_plugin_of_the_wrong_shape_is_refused_when_it_is_registered(plugin, message):
    with pytest.raises(PluginError, match=message):
        mazecore.register("solver", "wrong", plugin)


def test_a_name_clash_names_both_owners_and_harms_no_other():
    with registered("solver", "bfs", Knobs):
        ran = maze("run", "--solver", "bfs")
        assert maze("run", "--solver", "dfs").status == 0
    assert ran.status == 3
    assert 'mazecore and mazecore.register each offer a solver "bfs"' in ran.err


def test_a_format_whose_sniffer_fails_stops_no_other():
    class Touchy:
        read = None

        @staticmethod
        def sniff(head, name):
            raise SystemExit(1)

    with registered("format", "touchy", Touchy):
        ran = maze("run", stdin="S.G")
    assert ran.status == 0
    assert '"touchy"' in ran.err


def test_hooks_offer_plugins_watch_searches_and_add_commands():
    seen = []

    class Hooks:
        @hookimpl
        def mazecore_plugins(self, kind):
            return [Plugin(kind, "offered", "a test", lambda: Knobs)] if kind == "solver" else []

        @hookimpl
        def mazecore_watch(self):
            return seen.append

        @hookimpl
        def mazecore_commands(self, app):
            app.command("hello")(lambda: print("hello"))

    mine = []
    with registered("hook", "hooks", Hooks()):
        solve(grid("S.G"), "offered", watch=mine.append)
        assert maze("hello").out == "hello\n"
    assert seen == mine
    assert seen[-1].kind == "goal"


def test_an_engine_is_asked_only_when_nobody_watches_and_can_be_turned_off():
    class Engine:
        @hookimpl
        def mazecore_engine(self, solver):
            return lambda maze, **how: evolve(solver(maze, **how), engine="toy")

    with registered("hook", "toy", Engine()):
        assert solve(grid("SG"), "greedy").engine == "toy"
        assert solve(grid("SG"), engine="python").engine == "python"
        assert solve(grid("SG"), watch=lambda event: None).engine == "python"
    with pytest.raises(UsageError, match='there is no engine "toy"'):
        solve(grid("SG"), engine="toy")
