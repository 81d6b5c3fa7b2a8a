"""Choosing a solver for a maze."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from mazecore import registry
from mazecore.api.heuristic import estimate_for, make_heuristic
from mazecore.api.job import Job
from mazecore.api.transform import check_maze
from mazecore.errors import UsageError
from mazecore.mazes.graph import Graph
from mazecore.mazes.states import with_ends
from mazecore.mazes.views import base_of
from mazecore.registry import choose
from mazecore.registry.options import Options, options_of
from mazecore.registry.plugin import Plugin
from mazecore.search.events import Watcher
from mazecore.search.promises import has
from mazecore.search.protocols import Maze, S, Search
from mazecore.search.result import Result


def solve(
    maze: Maze[S],
    solver: str | Search | type | None = None,
    *,
    fringe: object = None,
    watch: Watcher[S] | None = None,
    limit: int | None = None,
    engine: str | None = None,
    heuristic: object = None,
    start: object = None,
    goals: Iterable[object] | None = None,
    **options: object,
) -> Result[S]:
    """Search a maze. With no solver and no fringe, the route has the least cost.

    solver   A name, "FILE.py:CLASS", a class, or anything that fits `Search`.
    fringe   A name, "FILE.py:CLASS", a class, a function that makes one, or an instance.
    watch    Called with each `Event`.
    limit    Give up after expanding this many states.
    engine   "python" keeps to the Python loop; an engine's name insists on that engine.
    heuristic  A name, "FILE.py:NAME", a function `h(state, maze)`, or a table by state.
    start, goals  In place of the maze's own.
    options  Those of the solver, the fringe and the heuristic, such as `seed=1`.
    """
    job, given = prepare_from_arguments(
        maze,
        solver,
        fringe,
        options,
        limit=limit,
        engine=engine,
        heuristic=heuristic,
        start=start,
        goals=goals,
    )
    given.finish()
    # A view's route stays in its own states, and `unfold` gives those of the maze below.
    return job.search(watch) if hasattr(maze, "unfold") else job.run(watch)


def prepare_from_arguments(
    maze: Maze[Any],
    solver: object,
    fringe: object,
    options: Mapping[str, object],
    *,
    limit: int | None,
    engine: str | None = None,
    **arguments: Any,
) -> tuple[Job, Options]:
    """The job for a call in Python. `arguments` are `heuristic`, `start` and `goals`."""
    check_maze(maze)
    arguments = {name: value for name, value in arguments.items() if value is not None}
    theirs = own_options(arguments, solver=[solver], fringe=[fringe])
    given = Options({**options, **{name: arguments.pop(name) for name in theirs}})
    maze = with_ends(maze, arguments.get("start"), arguments.get("goals"))
    heuristic = make_heuristic(arguments.get("heuristic"), given)
    return prepare(
        maze, solver, fringe, given, limit=limit, engine=engine, heuristic=heuristic
    ), given


def own_options(names: Iterable[str], **choices: Iterable[object]) -> list[str]:
    """Those of the names that these plugins, by kind, have as options of their own.

    A solver that was written with an option such as `heuristic` keeps getting it.
    """
    return [
        name
        for name in names
        if any(
            name in options_of(choose(kind, choice).load())
            for kind, several in choices.items()
            for choice in several
            if isinstance(choice, str | type)
        )
    ]


def prepare(
    maze: Maze[Any],
    solver: object,
    fringe: object,
    options: Options,
    *,
    limit: int | None = None,
    engine: str | None = None,
    heuristic: object = None,
) -> Job:
    """The job for a solver and a fringe, each given in any of the ways that `solve` allows.

    `heuristic` is one that `make_heuristic` has made.
    """
    check_maze(maze)
    maze.start  # noqa: B018  # which says so if there is none
    estimate = None if heuristic is None else estimate_for(maze, heuristic)
    if solver is None:
        role = "informed-solver" if estimate or _has_a_safe_estimate(maze) else "solver"
        solver = registry.default(role if fringe is None else "fringe-solver")
    if not isinstance(solver, str | type | Plugin):
        if fringe is not None or not callable(solver):
            raise UsageError(
                f"{solver!r} is not a solver's name or class. Pass a fringe as fringe=."
            )
        name = getattr(solver, "__name__", type(solver).__name__)
        return Job(maze, solver, name, limit, engine, estimate=estimate)

    plugin = choose("solver", solver)
    more: dict[str, object] = {}
    fringe_name = ""
    if fringe is not None:
        if not getattr(plugin.load(), "takes_fringe", False):
            raise UsageError(
                f"{plugin.name} has a fringe of its own. Leave out --solver or --fringe."
            )
        if isinstance(fringe, str | type):
            policy = choose("fringe", fringe)
            more["fringe"], fringe_name = (
                partial(policy.load(), **options.take(policy)),
                policy.name,
            )
        elif callable(fringe) and not hasattr(fringe, "push"):
            more["fringe"] = fringe
        else:
            more["fringe"] = lambda: fringe
    return Job(
        maze,
        options.make(plugin, **more),
        plugin.name,
        limit,
        engine,
        estimate=estimate,
        fringe_name=fringe_name,
    )


def _has_a_safe_estimate(maze: Maze[Any]) -> bool:
    """A table of estimates is data from a file, so it is trusted only if it is consistent."""
    graph = base_of(maze)
    if not (isinstance(graph, Graph) and graph._estimates):
        return has(maze, "estimate")
    table = graph._estimates
    return (
        has(maze, "estimate")
        and not any(table[goal] for goal in graph.goals)
        and all(table[a] <= cost + table[b] for a in table for _, b, cost in graph.moves(a))
    )
