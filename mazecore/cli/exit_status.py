"""However a command ends, the user gets one message, no traceback, and the right exit status."""

from __future__ import annotations

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from traceback import walk_tb
from typing import NoReturn

import typer

from mazecore import registry
from mazecore.errors import MazeError, Note, PluginError, on_command_line
from mazecore.files import NO_ROOM, protecting_inputs
from mazecore.kit.messages import printable
from mazecore.registry.plugin import describe, missing_library

NO_ROUTE = FAILED_CHECK = 1
BAD_INPUT = 2
PLUGIN_FAILED = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


@on_command_line()
@protecting_inputs()
def guarded(command: Callable[[], object]) -> int:
    """Run a command. With MAZECORE_DEBUG set, an unexpected exception keeps its traceback."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, _interrupt)  # so that drafts and the terminal are tidied up
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", Note)
            warnings.showwarning = lambda message, *_, **__: say("note", message)
            status = command()
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except typer.Abort as abort:  # typer takes any EOFError for a prompt that was left unanswered
        return _failed(abort.__cause__) if abort.__cause__ else INTERRUPTED
    except BrokenPipeError:
        return _pipe_closed()
    except typer.TyperException as error:
        return _usage(error)
    except (Exception, SystemExit) as error:
        return _failed(error)
    return status if isinstance(status, int) else 0


def say(kind: str, message: object) -> None:
    """A note or an error, on standard error."""
    lines = f"{kind}: {message}".split("\n")
    print(*map(printable, lines), sep="\n", file=sys.stderr)


def _failed(error: BaseException) -> int:
    culprit = _culprit(error)
    if isinstance(error, SystemExit):
        if isinstance(error.__context__, BrokenPipeError):  # typer turns it into an exit
            return _pipe_closed()
        if not culprit:  # shell completion ends this way
            return error.code if isinstance(error.code, int) else 0
    if os.environ.get("MAZECORE_DEBUG"):
        raise error
    if isinstance(error, MazeError):
        say("error", error)
        return PLUGIN_FAILED if isinstance(error, PluginError) else BAD_INPUT
    if missing := missing_library(error):
        say("error", missing)
        return BAD_INPUT
    if isinstance(error, MemoryError):
        say("error", "out of memory. Try a smaller maze, or --limit.")
        return BAD_INPUT
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        say("error", f"the output cannot be written: {error.strerror}.")
        return BAD_INPUT
    advice = "Set MAZECORE_DEBUG=1 to see the traceback."
    say("error", f"{culprit or 'a plugin, or mazecore,'} failed: {describe(error)}\n{advice}")
    return PLUGIN_FAILED


def _culprit(error: BaseException) -> str | None:
    """The plugin whose code was running last."""
    owners = {plugin.package: str(plugin) for plugin in registry.plugins() if plugin.package}
    for frame, _ in reversed(list(walk_tb(error.__traceback__))):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package.startswith("mazecore_file_"):
            return os.path.basename(frame.f_code.co_filename)
        if package in owners:
            return owners[package]
    return None


def _usage(error: typer.TyperException) -> int:
    message, context = error.format_message(), getattr(error, "ctx", None)
    if message.startswith("Usage:"):  # `maze` alone asks for help
        print(message)
        return 0
    say("error", f"{message}\nSee {context.command_path} --help." if context else message)
    return BAD_INPUT


def _pipe_closed() -> int:
    # Python flushes standard output as it exits, and would complain a second time.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return PIPE_CLOSED


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt
