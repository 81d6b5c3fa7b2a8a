"""The page: the files in `player/`, the colours and the recordings, as one piece of text."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import PurePath

from mazecore import Job, UsageError
from mazecore.kit import messages
from mazecore_renderer_html import colours
from mazecore_renderer_html.boards import board_for
from mazecore_renderer_html.recording import record

# Each script comes after those that it imports.
_SCRIPTS = "unpack words replay look marks grid graph camera lane panel clock controls main"


def page(jobs: Sequence[Job]) -> str:
    """Run the jobs, which share one maze, and make the page that plays them."""
    if not jobs or any(job.maze != jobs[0].maze for job in jobs[1:]):
        raise UsageError("a race takes one or more searches, all of the same maze.")
    maze = jobs[0].maze
    board = board_for(maze)
    data = {
        "maze": board.data(),
        "searches": record(jobs, board),
        "palettes": colours.palettes(),
    }
    # The page is for handing out, so it names the file and not the folders that lead to it.
    name = PurePath(board.origin.name).name
    solvers = ", ".join(job.name for job in jobs) if len(jobs) < 5 else f"{len(jobs)} solvers"
    title = f"{solvers} on {name}" if name else solvers
    parts = {
        "title": escape(messages.printable(title)),
        "provenance": escape(messages.provenance(maze)),
        "style": colours.style() + _read("player.css"),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": "".join(_unlinked(_read(f"{script}.js")) for script in _SCRIPTS.split()),
    }
    # One pass, so that a user's text is never taken for a gap to fill.
    return re.sub(r"\{\{(\w+)\}\}", lambda gap: parts[gap[1]], _read("page.html"))


def _read(name: str) -> str:
    return (files(__package__) / "player" / name).read_text("utf-8")


def _unlinked(module: str) -> str:
    """A JavaScript module with no imports or exports, fit to be joined to the others."""
    return re.sub(r"^(import .*\n|export )", "", module, flags=re.MULTILINE)
