"""What a search tells whoever is watching."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, Literal, TypeAlias

from attrs import frozen

from mazecore.search.node import Node
from mazecore.search.protocols import S

EventKind: TypeAlias = Literal["add", "skip", "visit", "retreat", "goal"]
Reason: TypeAlias = Literal["seen", "expanded", "no-cheaper", "stale", "dropped", "cut-off"]


@frozen
class Event(Generic[S]):
    """One thing that a search did. Only `kind` and `state` are required.

    add      `state` joined the fringe.
    skip     `state` was passed over. As a neighbour, it was already `seen`, already `expanded`,
             or `no-cheaper` this way. A `stale` one was taken from the fringe and not used.
             A `dropped` one was in the fringe, which had no room for it. A `cut-off` one is
             beyond this round's bound.
    visit    `state` was taken from the fringe, or stepped on, and is now expanded.
    retreat  The search backed out of `state`, to `parent`.
    goal     `state` is a goal, and the search ends.
    """

    kind: EventKind
    state: S
    parent: S | None = None
    via: str | None = None
    cost: float | None = None
    estimate: float | None = None
    reason: Reason | None = None
    alias: str | None = None
    """The searched state's own name, when it belongs to a view and `state` is where it lies."""

    @staticmethod
    def of(kind: EventKind, node: Node[S], reason: Reason | None = None) -> Event[S]:
        """The event about a node, with every detail filled in."""
        parent = node.parent.state if node.parent else None
        return Event(kind, node.state, parent, node.via, node.cost, node.estimate, reason)


Watcher: TypeAlias = Callable[[Event[S]], object]
