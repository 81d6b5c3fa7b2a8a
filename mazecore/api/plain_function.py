"""A plain function as a solver: `def search(maze)`, with no import and no events of its own."""

from __future__ import annotations

import inspect
import io
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from itertools import pairwise
from typing import Any

from attrs import frozen

from mazecore.errors import PluginError
from mazecore.mazes.overriding import Overriding
from mazecore.search.events import Event, Watcher
from mazecore.search.node import Node
from mazecore.search.promises import Promises
from mazecore.search.protocols import Maze, Move
from mazecore.search.result import Result

_MOST_PRINTED = 4000  # characters


def is_plain_function(solver: Any) -> bool:
    """Whether it takes the maze alone, and neither `watch` nor `limit`."""
    if isinstance(solver, PlainFunction) or hasattr(solver, "fringe"):
        return False
    try:
        signature = inspect.signature(solver)
        signature.bind(None)
    except (TypeError, ValueError):
        return False
    parameters = signature.parameters.values()
    return not any(p.name in ("watch", "limit") or p.kind is p.VAR_KEYWORD for p in parameters)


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
        observer = _Observer(maze, watch, limit, sys.stdout)
        try:
            with redirect_stdout(_ShortOutput()):
                answer = self.function(Overriding(maze, moves=observer.moves))
                # A generator does its searching only now.
                answer = list(answer) if inspect.isgenerator(answer) else answer
        except _AtLimit:
            return Result.gave_up(maze, observer.expanded, observer.nodes)
        return observer.result(answer)


class _AtLimit(BaseException):
    """Not an `Exception`, so that the function's own `except Exception` does not swallow it."""


class _Observer:
    def __init__(
        self, maze: Maze[Any], watch: Watcher[Any] | None, limit: int | None, stdout: Any
    ) -> None:
        self._maze, self._watch, self._limit, self._stdout = maze, watch, limit, stdout
        self._estimate = getattr(maze, "estimate", None) if watch else None
        self._visited: set[Any] = set()
        self.nodes = {maze.start: Node(maze.start, estimate=self._guess(maze.start))}
        """For each state that has been revealed, the cheapest way to it that has been."""
        self.expanded = 0
        self._tell("add", self.nodes[maze.start])

    def moves(self, state: Any) -> list[Move[Any]]:
        if self.expanded == self._limit:
            raise _AtLimit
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
        if isinstance(answer, str | dict | set) or not isinstance(answer, Iterable | None):
            raise PluginError(
                f"the function returned {answer!r:.60}. It must return a list of states, a list "
                "of move labels, or None."
            )
        route = [] if answer is None else list(answer)
        if answer is None or not (route or maze.is_goal(maze.start)):
            # Only what it was seen to do can show that there is no route.
            if self._visited >= self.nodes.keys() and not any(map(maze.is_goal, self.nodes)):
                return Result.unreachable(maze, self.expanded, self.nodes)
            why = "it returned no route, but had not ruled one out"
            return Result.gave_up(maze, self.expanded, self.nodes, why=why)
        is_labels = all(isinstance(item, str) for item in route) and not (
            route and (route[0] in self.nodes)
        )
        goal = self._follow_labels(route) if is_labels else self._follow_states(route)
        self._tell("goal", goal)
        return Result.solved(goal, self.expanded, self.nodes)

    def _follow_labels(self, labels: list[str]) -> Node[Any]:
        node = Node(self._maze.start)
        for label in labels:
            offered = list(self._maze.moves(node.state))
            if not (moves := [move for move in offered if move[0] == label]):
                names = ", ".join(via for via, _, _ in offered) or "none"
                raise PluginError(
                    f'the route has the move "{label}" from {node.state}. '
                    f"The moves there are: {names}."
                )
            node = node.child(*min(moves, key=_cost))
        return node

    def _follow_states(self, path: list[Any]) -> Node[Any]:
        start = self._maze.start
        if path[0] != start:
            hint = " It is backwards." if path[-1] == start else ""
            raise PluginError(
                f"the route begins at {path[0]!r:.60}, not at the start {start}.{hint}"
            )
        node = Node(start)
        for a, b in pairwise(path):
            if not (moves := [move for move in self._maze.moves(a) if move[1] == b]):
                raise PluginError(f"the route goes from {a} to {b}, but the maze has no such move.")
            node = node.child(*min(moves, key=_cost))
        return node

    def _guess(self, state: Any) -> float:
        return self._estimate(state) if self._estimate else 0

    def _tell(self, kind: Any, node: Node[Any]) -> None:
        if self._watch:
            with redirect_stdout(self._stdout):  # a renderer may be printing as the search goes
                self._watch(Event.of(kind, node))


def _cost(move: Move[Any]) -> float:
    _, _, cost = move
    return cost


class _ShortOutput(io.TextIOBase):
    """Sends what the function prints to standard error, up to a limit."""

    def __init__(self) -> None:
        self._room = _MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room >= 0:
            sys.stderr.write(text[: self._room])
            self._room -= len(text)
            if self._room < 0:
                sys.stderr.write("\n... the rest of what the function printed is left out.\n")
        return len(text)
