"""Asking a question about a maze."""

from __future__ import annotations

from typing import Any, Protocol

from mazecore.api.heuristic import estimate_for, make_heuristic
from mazecore.api.transform import check_maze
from mazecore.errors import UsageError
from mazecore.mazes.overriding import Overriding
from mazecore.registry import choose
from mazecore.registry.options import Options, options_of
from mazecore.registry.plugin import Plugin
from mazecore.search.protocols import Maze


class Analysis(Protocol):
    """A question about a maze. Its report is an attrs value, whose fields are its JSON keys.

    One that says `uses_estimate = True` may be given a heuristic, as the maze's `estimate`.
    """

    def __call__(self, maze: Any, /) -> Any: ...


def analyze(maze: Maze[Any], analysis: str | type, **options: object) -> Any:
    """The report of an analysis, given by name or as a class."""
    check_maze(maze)
    plugin = choose("analysis", analysis)
    heuristic = None if "heuristic" in options_of(plugin.load()) else options.pop("heuristic", None)
    given = Options(options)
    ask = prepare_analysis(plugin, heuristic, given)
    given.finish()
    return ask(maze)


def prepare_analysis(plugin: Plugin, heuristic: object, options: Options) -> Analysis:
    ask: Analysis = options.make(plugin)
    if heuristic is None:
        return ask
    if not getattr(ask, "uses_estimate", False):
        raise UsageError(f"the analysis {plugin.name} uses no heuristic. Leave out --heuristic.")
    made = make_heuristic(heuristic, options)
    return lambda maze: ask(Overriding(maze, estimate=estimate_for(maze, made)))
