"""The `maze` command: one thin module for each subcommand, over the Python API."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from mazecore import __version__, registry
from mazecore.cli import analyze, bench, check, compare, convert, generate, new, plugins, run
from mazecore.cli.endings import guarded
from mazecore.cli.parsing import command_class
from mazecore.errors import note
from mazecore.plugin import describe


def main(args: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    return guarded(lambda: _app()(args, prog_name="maze", standalone_mode=False))


def _app() -> typer.Typer:
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_maze)
    app.command(cls=command_class("solver", "fringe", "renderer", reads=True))(run.run)
    app.command(cls=command_class("solver", "fringe", "renderer", reads=True))(compare.compare)
    benched = "solver", "fringe", "generator", "runner"
    app.command(cls=command_class(*benched, reads=True))(bench.bench)
    app.command(cls=command_class("analysis", "renderer", reads=True))(analyze.analyze)
    app.command(cls=command_class(reads=True))(convert.convert)
    app.command(cls=command_class("generator", "format"))(generate.generate)
    app.command()(plugins.plugins)
    app.command()(new.new)
    app.command(cls=command_class("solver", "fringe", "generator"))(check.check)
    for hook in registry.manager().hook.mazecore_commands.get_hookimpls():
        try:  # one at a time, so that a plugin that fails here stops no other
            hook.function(*(app for _ in hook.argnames))
        except (Exception, SystemExit) as error:
            note(f"the commands of {hook.plugin_name} are left out: {describe(error)}")
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mazecore {__version__}")
        raise typer.Exit


def _maze(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve mazes, and see how search works. Try: maze run --solver dfs

    Exit status: 0 solved or done, 1 no route or a failed check, 2 bad input, 3 a plugin failed.
    """
