"""The state of a search, worked out from its events alone."""

from __future__ import annotations

from itertools import count
from typing import Generic

from mazecore import Event, S

__all__ = ["Scene"]


class Scene(Generic[S]):
    """A watcher that knows what has been visited and what waits: `job.run(scene)`.

    Its memory grows with the states reached, never with the length of the search.
    """

    def __init__(self) -> None:
        self.visited: dict[S, int] = {}
        """Each visited state, and its place in the order of first visits, from 0."""
        self.current: S | None = None
        self.visits = 0
        self.taken: Event[S] | None = None
        """The `add` event of the node that the latest event took from the fringe, if it did."""
        self._waiting: dict[int, Event[S]] = {}
        self._tickets: dict[S, list[int]] = {}
        self._counter = count()

    @property
    def fringe(self) -> list[Event[S]]:
        """The `add` events of the nodes that still wait, the oldest first."""
        return list(self._waiting.values())

    @property
    def fringe_size(self) -> int:
        return len(self._waiting)

    def is_waiting(self, state: S) -> bool:
        return state in self._tickets

    def __call__(self, event: Event[S]) -> None:
        self.taken = None
        if event.kind == "add":
            ticket = next(self._counter)
            self._waiting[ticket] = event
            self._tickets.setdefault(event.state, []).append(ticket)
        elif event.kind == "retreat":
            self.current = event.parent
        elif event.kind != "skip" or event.reason in ("stale", "dropped"):
            self._remove(event)
            if event.kind != "skip":
                self.current = event.state
            if event.kind == "visit":
                self.visits += 1
                self.visited.setdefault(event.state, len(self.visited))

    def _remove(self, event: Event[S]) -> None:
        if tickets := self._tickets.get(event.state):
            # A state may wait several times, each by another route.
            same = (t for t in tickets if _route(self._waiting[t]) == _route(event))
            ticket = next(same, tickets[0])
            self.taken = self._waiting.pop(ticket)
            tickets.remove(ticket)
            if not tickets:
                del self._tickets[event.state]


def _route(event: Event[S]) -> tuple[object, ...]:
    return event.alias, event.parent, event.via, event.cost
