"""Breaking ties by the states' names, as exams ask."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from mazecore import Fringe, Maze, Move, Node, Priority, S, option
from mazecore.mazes.overriding import Overriding

Ties: TypeAlias = Literal["nearest", "first-in", "alphabetical"]


def ties_option(default: Ties = "first-in") -> Ties:
    return option(
        default,
        "Among equals, take the lowest estimate (astar only), the first that the maze offers, or "
        "the first by name. By name, a state's neighbours are tried in that order too.",
    )


def name_order(state: object) -> tuple[list[Any], str]:
    """A sort key: alphabetical whatever the case, and with n2 before n10."""
    parts: list[Any] = re.split(r"0*([0-9]+)", str(state).casefold())
    parts[1::2] = [(len(digits), digits) for digits in parts[1::2]]
    return parts, str(state)


def with_moves_in_order(maze: Maze[S], ties: Ties, *, last_first: bool = False) -> Maze[S]:
    """The maze, offering its moves as `ties` says. A stack needs them `last_first`."""
    if ties != "alphabetical":
        return maze

    def in_order(moves: Callable[[S], Any]) -> Callable[[S], list[Move[S]]]:
        return lambda state: sorted(
            moves(state), key=lambda move: name_order(move[1]), reverse=last_first
        )

    methods = [name for name in ("moves", "moves_into") if hasattr(maze, name)]
    ordered: Any = Overriding(maze, **{name: in_order(getattr(maze, name)) for name in methods})
    return ordered  # type: ignore[no-any-return]


def with_ties(fringe: Fringe[S], ties: Ties) -> Fringe[S]:
    """The fringe, with equal priorities taken as `ties` says. Only a `Priority` has any."""
    key = priority_of(fringe)
    if ties != "alphabetical" or key is None:
        return fringe
    return Priority(lambda node: (_rounded(key(node)), name_order(node.state)))


def priority_of(fringe: object) -> Callable[[Node[Any]], Any] | None:
    """What a priority queue ranks its nodes by. None for a fringe that works in any other way."""
    kind: Any = type(fringe)
    if isinstance(fringe, Priority) and (kind.push, kind.pop) == (Priority.push, Priority.pop):
        return fringe._key
    return None


def _rounded(priority: Any) -> Any:
    """Sums that are equal on paper, such as 0.1 + 0.2 and 0.3, can differ in their last digits."""
    return float(f"{priority:.13g}") if isinstance(priority, float) and priority % 1 else priority
