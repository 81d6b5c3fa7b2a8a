"""A plain function as a solver: `def search(maze)`, with no import and no events of its own."""

from __future__ import annotations

import inspect
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import pairwise
from typing import Any, TextIO

from attrs import frozen

from mazecore.errors import PluginError
from mazecore.mazes.overriding import Overriding
from mazecore.search.events import Event, Watcher
from mazecore.search.node import Node
from mazecore.search.promises import Promises
from mazecore.search.protocols import Maze, Move
from mazecore.search.result import Result

_MOST_PRINTED = 4000  # characters
_DEEPEST = 10_000  # calls. Many more can overflow the stack of C, which ends the process.


def is_plain_function(solver: Any) -> bool:
    """Whether it can be called with the maze alone, and not with `watch` and `limit`."""
    if isinstance(solver, PlainFunction) or hasattr(solver, "fringe"):
        return False
    return _accepts(solver) and not _accepts(solver, watch=None, limit=None)


def _accepts(solver: Any, **keywords: None) -> bool:
    try:
        inspect.signature(solver).bind(None, **keywords)
    except (TypeError, ValueError):
        return False
    return True


@frozen
class PlainFunction:
    """Runs a function that returns a list of states, a list of move labels, or None.

    Each of its calls to `maze.moves` is an expansion, and the states that the call reveals for the
    first time are taken to join its fringe.
    """

    function: Callable[[Any], object]

    @property
    def promises(self) -> Promises:
        return getattr(self.function, "promises", None) or Promises()

    def __call__(
        self, maze: Maze[Any], /, *, watch: Watcher[Any] | None = None, limit: int | None = None
    ) -> Result[Any]:
        observer, printed = _Observer(maze, watch, limit), ShortOutput()
        try:
            with (
                redirect_stdout(printed),
                redirect_stderr(printed),
                deep_recursion(_DEEPEST),
                suppress(AtLimit),
            ):
                answer = finished(self.function(Overriding(maze, moves=observer.moves)))
        except SystemExit:
            raise PluginError("the function called sys.exit. It must return its route.") from None
        if observer.at_limit:  # even if a bare `except` let the function go on
            return Result.gave_up(maze, observer.expanded, observer.nodes)
        return observer.result(answer)


class AtLimit(BaseException):
    """Not an `Exception`, so that the function's own `except Exception` does not swallow it."""


@contextmanager
def deep_recursion(calls: int) -> Iterator[None]:
    """Recursion is a sound way to search depth first, so allow this many more calls."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + calls)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def finished(answer: object) -> object:
    """A generator does its searching only when it is read."""
    return list(answer) if inspect.isgenerator(answer) else answer


def route_of(maze: Maze[Any], answer: object) -> Node[Any] | None:
    """The last node of the route that a function returned. `PluginError` says what is illegal."""
    if isinstance(answer, str | Mapping | Set) or not isinstance(answer, Iterable | None):
        raise PluginError(
            f"the function returned {answer!r:.60}. It must return a list of states, a list "
            "of move labels, or None."
        )
    route = [] if answer is None else list(answer)
    if answer is None or not (route or maze.is_goal(maze.start)):
        return None
    end = _by_labels(maze, route) if _is_labels(maze, route) else _by_states(maze, route)
    if not maze.is_goal(end.state):
        raise PluginError(f"the route ends at {end.state}, which is not a goal.")
    return end


def _is_labels(maze: Maze[Any], route: list[Any]) -> bool:
    """States may be text too. Then the first item decides."""
    if not all(isinstance(item, str) for item in route):
        return False
    if not (route and isinstance(maze.start, str)):
        return True
    return route[0] != maze.start and route[0] in [via for via, _, _ in maze.moves(maze.start)]


def _by_labels(maze: Maze[Any], labels: list[str]) -> Node[Any]:
    node = Node(maze.start)
    for label in labels:
        offered = list(maze.moves(node.state))
        if not (moves := [move for move in offered if move[0] == label]):
            names = ", ".join(via for via, _, _ in offered) or "none"
            raise PluginError(
                f'the route has the move "{label:.60}" from {node.state}. '
                f"The moves there are: {names}."
            )
        node = node.child(*min(moves, key=_cost))
    return node


def _by_states(maze: Maze[Any], path: list[Any]) -> Node[Any]:
    node = Node(maze.start)
    if path[0] != node.state:
        raise PluginError(
            f"the route begins at {path[0]!r:.60}, not at the start {node.state}."
            + _hint_on_start(maze, path)
        )
    for _, to in pairwise(path):
        if not (moves := [move for move in maze.moves(node.state) if move[1] == to]):
            raise PluginError(
                f"the route goes from {node.state} to {to!s:.60}, but the maze has no such move."
            )
        node = node.child(*min(moves, key=_cost))
    return node


def _hint_on_start(maze: Maze[Any], path: list[Any]) -> str:
    moves = list(maze.moves(maze.start))
    if isinstance(path[0], list | None):
        return " Return one list, of states or of move labels, and nothing with it."
    if path[-1] == maze.start:
        return " It is backwards."
    if path[0] in [to for _, to, _ in moves]:
        return " A list of states must have the start first."
    if path[0] in moves:
        return " Return the moves' labels or their states, not the whole moves."
    return ""


def _cost(move: Move[Any]) -> float:
    _, _, cost = move
    return cost


class _Observer:
    def __init__(self, maze: Maze[Any], watch: Watcher[Any] | None, limit: int | None) -> None:
        self._maze, self._watch, self._limit = maze, watch, limit
        self._stdout, self._stderr = sys.stdout, sys.stderr
        self._estimate = getattr(maze, "estimate", None) if watch else None
        self._visited: set[Any] = set()
        self.nodes = {maze.start: Node(maze.start, estimate=self._guess(maze.start))}
        """For each state that has been revealed, the cheapest way to it that has been."""
        self.expanded = 0
        self.at_limit = False
        self._tell("add", self.nodes[maze.start])

    def moves(self, state: Any) -> list[Move[Any]]:
        if self.expanded == self._limit:
            self.at_limit = True
            raise AtLimit
        self.expanded += 1
        self._visited.add(state)
        moves = list(self._maze.moves(state))
        node = self.nodes.setdefault(state, Node(state))
        self._tell("visit", node)
        for via, to, cost in moves:
            known = self.nodes.get(to)
            if known is None or (to not in self._visited and node.cost + cost < known.cost):
                self.nodes[to] = node.child(via, to, cost, self._guess(to))
                if known is None:
                    self._tell("add", self.nodes[to])
        return moves

    def result(self, answer: object) -> Result[Any]:
        maze = self._maze
        if isinstance(answer, Result):
            return answer
        if goal := route_of(maze, answer):
            self._tell("goal", goal)
            return Result.solved(goal, self.expanded, self.nodes)
        # Only what it was seen to do can show that there is no route.
        if self._visited >= self.nodes.keys() and not any(map(maze.is_goal, self.nodes)):
            return Result.unreachable(maze, self.expanded, self.nodes)
        why = "it returned no route, but had not ruled one out"
        return Result.gave_up(maze, self.expanded, self.nodes, why=why)

    def _guess(self, state: Any) -> float:
        return self._estimate(state) if self._estimate else 0

    def _tell(self, kind: Any, node: Node[Any]) -> None:
        if self._watch:  # a renderer may be printing as the search goes
            with redirect_stdout(self._stdout), redirect_stderr(self._stderr):
                self._watch(Event.of(kind, node))


class ShortOutput(io.TextIOBase):
    """Sends what a user's code prints to a stream, by default standard error, up to a limit."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO | None = None, most: int = _MOST_PRINTED) -> None:
        self._stream, self._room = stream or sys.stderr, most

    def write(self, text: str) -> int:
        if self._room >= 0:
            self._stream.write(text[: self._room])
            self._room -= len(text)
            if self._room < 0:
                self._stream.write("\n... the rest of what it printed is left out.\n")
        return len(text)
