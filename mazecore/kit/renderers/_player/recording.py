"""A search's events, as tables that are small once packed. `static/replay.js` plays them.

Most events follow from an earlier one, their source: a removal from its addition, and any other
event from the visit to its parent. Following the sources gives the route to a node. An event's
numbers are kept as differences from its source's, which take few values and so pack well.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import isfinite, isnan, nan
from typing import Any, NamedTuple

from attrs import evolve

from mazecore import Event, Job, Priority, Result, Unsuitable
from mazecore.kit import messages
from mazecore.kit.progress import run_with_progress
from mazecore.kit.renderers._player.boards import Board
from mazecore.kit.renderers._player.packing import pack
from mazecore.kit.renderers.scene import Scene

MOST_EVENTS = 6_000_000  # in one page: a browser needs some 50 bytes for each


def record(jobs: Sequence[Job], board: Board) -> list[dict[str, Any]]:
    """Run the searches, and return all that the player needs to know of each."""
    searches, room = [], MOST_EVENTS
    for job in jobs:
        recorder = Recorder(board, title_of(job), room)
        searches.append(recorder.finished(job, run_with_progress(job, recorder)))
        room -= recorder.time
    return searches


def title_of(job: Job) -> str:
    return job.fringe_name or job.name


def _outcome(result: Result[Any]) -> str:
    return messages.outcome(evolve(result, solver="")).removeprefix(": ")


def _ordering(job: Job) -> dict[str, object]:
    """What the solver's fringe says of its own order. `static/order.js` checks it."""
    make = getattr(job.solver, "fringe", None)
    fringe = make() if callable(make) else None
    weight = fringe.weight if isinstance(fringe, Priority) else None
    return {
        "sorted": isinstance(fringe, Priority),
        "weight": None if weight is None else round(weight, 6),
    }


class _Form(NamedTuple):
    """What an event has in common with all others that are told in the same words."""

    kind: Any
    reason: Any
    removes: bool
    has_parent: bool
    has_cost: bool
    has_estimate: bool


class _Source(NamedTuple):
    """An event that others may follow from."""

    time: int
    state: int
    cost: float
    estimate: float


_NO_SOURCE = _Source(-1, 0, 0, 0)


class Recorder:
    """The watcher of one search. It refuses more than `room` events."""

    def __init__(self, board: Board, solver: str, room: int = MOST_EVENTS) -> None:
        self.forms: dict[tuple[Any, ...], int] = {}
        self.aliases: dict[tuple[str, ...] | None, int] = {None: 0}
        self.tables: dict[str, array[Any]] = {
            "form": array("B"),
            "source": array("i"),  # how many events ago
            "state": array("i"),
            "cost": array("d"),
            "estimate": array("d"),
            "alias": array("i"),
            "back": array("i"),  # where a retreat leads, as a difference from `state`
            "adopter": array("i"),  # how long ago, for a node that changed parent as it waited
        }
        self.time = 0
        self._board, self._solver, self._room = board, solver, room
        self._scene: Scene[Any] = Scene()
        # By the id of the `add`, which the scene keeps alive. A solver may send one event twice.
        self._waiting: dict[int, list[_Source]] = {}
        self._visits: dict[object, _Source] = {}  # the latest to each state
        self._aliased: dict[object, dict[str, _Source]] = {}

    def finished(self, job: Job, result: Result[Any]) -> dict[str, Any]:
        """The player's data for a search that ended with this result."""
        number = self._board.number
        brief = evolve(result, message="", reached=None, nearest=None)
        return self.unfinished(_outcome(result)) | {
            "briefOutcome": _outcome(brief),
            "status": result.status,
            "path": pack(array("i", map(number, result.path))),
            "nearest": -1 if result.nearest is None else number(result.nearest),
            "ordering": _ordering(job),
        }

    def unfinished(self, why: str) -> dict[str, Any]:
        """The player's data for a search that has no result, with such events as it sent."""
        return {
            "name": messages.printable(self._solver),
            "outcome": messages.printable(why),
            "briefOutcome": messages.printable(why),
            "status": "unfinished",
            "path": pack(array("i")),
            "nearest": -1,
            "ordering": {"sorted": False, "weight": None},
            "forms": [_describe(_Form(*form)) for form in self.forms],
            "aliases": list(self.aliases),
            "events": {name: pack(table) for name, table in self.tables.items()},
        }

    def __call__(self, event: Event[Any]) -> None:
        time, tables, kind = self.time, self.tables, event.kind
        if time == self._room:
            raise Unsuitable(
                f"with the search by {self._solver} there are more than {MOST_EVENTS:,} events, "
                "the most that a page holds. "
                "Stop it sooner with --limit N, or make a picture with -o search.png."
            )
        state = self._board.number(event.state)
        self.time += 1
        self._scene(event)
        taken = self._scene.taken
        parent = self._visits.get(event.parent, _NO_SOURCE)
        source = self._addition(taken) if taken else parent

        is_node = kind not in ("skip", "retreat")  # the others' numbers are never shown
        cost = event.cost - source.cost if is_node and event.cost is not None else nan
        estimate = event.estimate - source.estimate if is_node and event.estimate else nan
        has_parent = event.parent is not None
        goes_back = has_parent and kind == "retreat"
        adopted = has_parent and taken and taken.parent != event.parent
        form = kind, event.reason, bool(taken), has_parent, not isnan(cost), not isnan(estimate)

        tables["form"].append(self.forms.setdefault(form, len(self.forms)))
        tables["source"].append(time - source.time)
        tables["state"].append(state - source.state)
        tables["cost"].append(cost)
        tables["estimate"].append(estimate)
        tables["alias"].append(0 if event.alias is None else self._alias(event))
        tables["back"].append(self._board.number(event.parent) - state if goes_back else 0)
        tables["adopter"].append(time - parent.time if adopted else 0)

        if is_node:
            # These are the very sums that the player makes, so rounding errors do not pile up.
            cost, estimate = _base(source.cost + cost), _base(source.estimate + estimate)
            self._remember(event, _Source(time, state, cost, estimate))
        elif kind == "retreat" and event.alias is not None:
            self._forget(event.state, event.alias)

    def _addition(self, add: Event[Any]) -> _Source:
        source, *twins = self._waiting.pop(id(add))
        if twins:
            self._waiting[id(add)] = twins
        return source

    def _remember(self, event: Event[Any], node: _Source) -> None:
        if event.kind == "add":
            self._waiting.setdefault(id(event), []).append(node)
            return
        self._visits[event.state] = node
        if event.alias is not None:
            self._aliased.setdefault(event.state, {})[event.alias] = node

    def _forget(self, state: object, alias: str) -> None:
        """A route may cross a position twice under two aliases. A retreat uncovers the first."""
        nodes = self._aliased.get(state, {})
        if nodes.pop(alias, None) and nodes:
            self._visits[state] = max(nodes.values())

    def _alias(self, event: Event[Any]) -> int:
        # With the position cut out, "(3, 4) facing up" and a million like it are one entry.
        pieces = tuple(messages.name(event).split(messages.printable(event.state) or "\0"))
        return self.aliases.setdefault(pieces, len(self.aliases))


def _base(value: float) -> float:
    return value if isfinite(value) else 0


def _describe(form: _Form) -> dict[str, object]:
    """A form with its sentence, in which the player fills the gaps."""
    cost, estimate = 1111, 2222
    sample = Event(
        form.kind,
        "{state}",
        parent="{parent}" if form.has_parent else None,
        cost=cost if form.has_cost else None,
        estimate=estimate if form.has_estimate else None,
        reason=form.reason,
    )
    text = (
        messages.sentence(sample).replace(str(cost), "{cost}").replace(str(estimate), "{estimate}")
    )
    return {
        "kind": form.kind,
        "reason": form.reason,
        "removes": form.removes,
        "hasParent": form.has_parent,
        "text": text,
    }
