"""Choosing a solver and running it."""

from __future__ import annotations

from functools import partial
from time import perf_counter
from typing import Any, cast

from attrs import define, evolve, field

from mazecore import registry
from mazecore.errors import PluginError, UsageError
from mazecore.events import Event, Watcher
from mazecore.options import Options
from mazecore.plugin import Plugin
from mazecore.promises import Promises, has, require
from mazecore.protocols import Maze, S, Search, View
from mazecore.result import Result
from mazecore.routes import false_cost, illegal


def solve(
    maze: Maze[S],
    solver: str | Search | type | None = None,
    *,
    fringe: object = None,
    watch: Watcher[S] | None = None,
    limit: int | None = None,
    engine: str | None = None,
    **options: object,
) -> Result[S]:
    """Search a maze. With no solver and no fringe, the route has the least cost.

    solver   A name, "FILE.py:CLASS", a class, or anything that fits `Search`.
    fringe   A name, "FILE.py:CLASS", a class, a function that makes one, or an instance.
    watch    Called with each `Event`.
    limit    Give up after expanding this many states.
    engine   "python" keeps to the Python loop; an engine's name insists on that engine.
    options  Those of the solver and the fringe, such as `seed=1`.
    """
    given = Options(options)
    job = prepare(maze, solver, fringe, given, limit=limit, engine=engine)
    given.finish()
    return job.search(watch)


@define
class Job:
    """A search that is ready to run. A renderer is handed one, and calls `run`."""

    searched: Maze[Any]
    solver: Search
    name: str = ""
    limit: int | None = None
    engine: str | None = None
    result: Result[Any] | None = field(default=None, init=False)
    """What the latest `run` returned."""
    _found: Result[Any] | None = field(default=None, init=False)

    def __attrs_post_init__(self) -> None:
        if self.limit is not None and not (isinstance(self.limit, int) and self.limit >= 0):
            raise UsageError(f"the limit is a whole number from 0 up, not {self.limit!r}.")
        require(self.searched, self.promises.needs, self.name)

    @property
    def promises(self) -> Promises:
        return getattr(self.solver, "promises", None) or Promises()

    @property
    def maze(self) -> Maze[Any]:
        """The maze to draw: the one searched, or the one that it is a view of."""
        view = self._view
        return view.base if view else self.searched

    def run(self, watch: Watcher[Any] | None = None) -> Result[Any]:
        """Search, and give the events and the result in the states of `maze`."""
        view = self._view
        if view is None:
            self.result = self.search(watch)
            return self.result
        found = self.search(watch and partial(_relay, view, watch))
        path, moves = view.unfold(found) if found.path else ((), ())
        nearest = None if found.nearest is None else view.locate(found.nearest)
        message = "; ".join(filter(None, (found.message, getattr(view, "description", ""))))
        self.result = evolve(
            found, path=path, moves=moves, nearest=nearest, message=message, maze=view.base
        )
        return self.result

    def search(self, watch: Watcher[Any] | None = None) -> Result[Any]:
        """Search, and give the events and the result in the states of `searched`."""
        hook, maze = registry.manager().hook, self.searched
        watchers = [*hook.mazecore_watch(maze=maze, solver=self.solver), *filter(None, [watch])]
        search = None
        if self.engine != "python" and not watchers:
            search = hook.mazecore_engine(maze=maze, solver=self.solver, wanted=self.engine)
        if search is None and self.engine not in (None, "python"):
            raise no_engine(self.engine or "")
        watch = partial(_tell_all, watchers) if len(watchers) > 1 else next(iter(watchers), None)

        began = perf_counter()
        try:
            result = (search or self.solver)(maze, watch=watch, limit=self.limit)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # it came from deeper inside
                raise
            raise PluginError(
                f"the solver {self.name} cannot be called: {error}. "
                "A solver takes (maze, *, watch=None, limit=None)."
            ) from error
        seconds = perf_counter() - began
        if not isinstance(result, Result):
            raise PluginError(f"the solver {self.name} returned {result!r:.60}, not a Result.")
        self._found = evolve(result, solver=self.name, seconds=seconds, maze=maze)
        return self._found

    def fault(self) -> str | None:
        """What is wrong with the latest search's route, by the maze's own moves."""
        found, any_angle = self._found, self.promises.any_angle
        # An engine's routes are long and many, and it is tested to give those of the loop.
        if found is None or not found.path or found.engine != "python":
            return None
        return illegal(self.searched, found, any_angle) or false_cost(
            self.searched, found, any_angle
        )

    @property
    def _view(self) -> View[Any] | None:
        return cast(View[Any], self.searched) if hasattr(self.searched, "unfold") else None


def no_engine(name: str) -> UsageError:
    """Why the engine that the user insists on did not run."""
    if registry.manager().has_plugin(name):
        return UsageError(
            f"the engine {name} cannot run this search. An engine knows only some solvers and "
            "mazes, and cannot be watched by a renderer that draws the search. Leave out --engine."
        )
    hint = registry.install_hint("engine", name)
    return UsageError(hint or f'there is no engine "{name}". Leave out --engine, or say python.')


def prepare(
    maze: Maze[Any],
    solver: object,
    fringe: object,
    options: Options,
    *,
    limit: int | None = None,
    engine: str | None = None,
) -> Job:
    """The job for a solver and a fringe, each given in any of the ways that `solve` allows."""
    if missing := [name for name in ("start", "is_goal", "moves") if not hasattr(maze, name)]:
        raise UsageError(
            f"a {type(maze).__name__} is not a maze: it has no {' or '.join(missing)}. "
            "Read a file with mazecore.load, or make a Grid or a Graph."
        )
    if solver is None:
        role = "informed-solver" if has(maze, "estimate") else "solver"
        solver = registry.default(role if fringe is None else "fringe-solver")
    if not isinstance(solver, str | type | Plugin):
        if fringe is not None or not callable(solver):
            raise UsageError(
                f"{solver!r} is not a solver's name or class. Pass a fringe as fringe=."
            )
        return Job(maze, solver, getattr(solver, "__name__", type(solver).__name__), limit, engine)

    plugin = choose("solver", solver)
    more: dict[str, object] = {}
    if fringe is not None:
        if not getattr(plugin.load(), "takes_fringe", False):
            raise UsageError(
                f"{plugin.name} has a fringe of its own. Leave out --solver or --fringe."
            )
        if isinstance(fringe, str | type):
            policy = choose("fringe", fringe)
            more["fringe"] = partial(policy.load(), **options.take(policy))
        elif callable(fringe) and not hasattr(fringe, "push"):
            more["fringe"] = fringe
        else:
            more["fringe"] = lambda: fringe
    return Job(maze, options.make(plugin, **more), plugin.name, limit, engine)


def choose(kind: str, choice: Any) -> Plugin:
    """The plugin for a name, a class or a function."""
    if isinstance(choice, str):
        return registry.find(kind, choice)
    if isinstance(choice, Plugin):
        return choice
    if not callable(choice):
        raise UsageError(f"{choice!r:.60} is not a {kind}'s name or class.")
    return Plugin(
        kind, getattr(choice, "__name__", type(choice).__name__), choice.__module__, lambda: choice
    )


def _tell_all(watchers: list[Watcher[S]], event: Event[S]) -> None:
    for watch in watchers:
        watch(event)


def _relay(view: View[Any], watch: Watcher[Any], event: Event[Any]) -> None:
    parent = None if event.parent is None else view.locate(event.parent)
    watch(evolve(event, state=view.locate(event.state), parent=parent, alias=str(event.state)))
