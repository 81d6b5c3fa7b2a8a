"""The `maze` command: one thin module for each subcommand, over the Python API."""

from __future__ import annotations

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from mazecore import __version__, registry
from mazecore.cli.exit_status import guarded
from mazecore.cli.parsing import command_class
from mazecore.errors import note
from mazecore.registry.plugin import describe

# Each is the function of that name, in the module of that name, with these plugins' options.
_COMMANDS = {
    "run": command_class("solver", "fringe", "renderer", reads=True),
    "compare": command_class("solver", "fringe", "renderer", reads=True),
    "bench": command_class("solver", "fringe", "generator", "runner", reads=True),
    "analyze": command_class("analysis", "renderer", reads=True),
    "convert": command_class(reads=True),
    "generate": command_class("generator", "format"),
    "plugins": command_class(),
    "new": command_class(),
    "check": command_class("solver", "fringe", "generator"),
}


def script() -> int:
    """The `maze` program."""
    # A large search makes millions of objects and no cycles. Looking for some every 700 objects,
    # as Python does, can take a third of the time.
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()  # the process is ending, and need not search its memory for garbage first
    return status


def main(args: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    first = next(iter(sys.argv[1:] if args is None else args), "")
    return guarded(lambda: _app(first)(args, prog_name="maze", standalone_mode=False))


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_maze)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:  # a run imports only its own
        function = getattr(import_module(f"mazecore.cli.{name}"), name)
        app.command(cls=_COMMANDS[name])(function)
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
