"""Showing a fault: the maze, the solver's route beside the right one, and the likely mistake."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from textwrap import fill
from typing import Any

from mazecore import Event, Grid, MazeError, Result, dumps
from mazecore.api.save import writer_for
from mazecore.kit.messages import number, plural
from mazecore.kit.renderers._terminal import Drawing
from mazecore.kit.renderers.scene import Scene
from mazecore.search.validation import same
from mazecore.testing.battery import Plan
from mazecore.testing.oracle import best_route
from mazecore.testing.trial import COMPLETE, FEWEST, LEAST, STATUS, Trial

_WIDEST = 44


def show(trial: Trial, check: str, arguments: str) -> Iterator[str]:
    """The lines that go below a fault's sentence. `arguments` choose the solver for `maze run`."""
    case, plan = trial.case, trial.case.plan
    right = best_route(case.maze, by="depth" if check == FEWEST else "cost")
    yield f"\nThe smallest maze that shows it (from {case.name}):\n"
    if isinstance(plan, Grid) and Drawing(plan).width <= _WIDEST:
        yield from (f"    {line}".rstrip() for line in _side_by_side(trial, plan, right))
    elif isinstance(plan, Grid):
        yield f"    {plan.rows} by {plan.cols} positions, too wide to draw"
    else:
        link = "->" if plan.directed else "--"
        yield from (f"    {e.a} {link} {e.b}  costs {number(e.cost)}" for e in plan.edges)
        yield f"    The start is {plan.start}, and the goal is {' or '.join(plan.goals)}."
    yield f"\n    its route:  {_route(trial.result)}\n    right:      {_route(right)}"
    if check in (LEAST, FEWEST, STATUS, COMPLETE) and (why := _mistake(trial, right, check)):
        yield f"\n{fill(why, 96)}"
    if not case.disguise and (command := _command(plan)):
        limit = " --limit 50" if trial.hung else ""
        yield f"\nTo follow it step by step:\n    {command} {arguments}{limit} --renderer trace"


def _side_by_side(trial: Trial, grid: Grid, right: Result[Any]) -> Iterator[str]:
    scene: Scene[Any] = Scene()
    for event in _events(trial):
        scene(event)
    path = [p for p in (trial.result.path if trial.result else ()) if _is_position(p)]
    theirs = Drawing(grid, scene, path)
    columns = {
        "the maze": Drawing(grid),
        "its search": theirs,
        "a right route": Drawing(grid, None, right.path),
    }
    width = max(theirs.width + 2, 13) + 4
    yield "".join(title.ljust(width) for title in columns)
    edge = [] if grid.thin else ["-" * theirs.width]
    framed = [[*edge, *drawing.lines(), *edge] for drawing in columns.values()]
    for row, lines in enumerate(zip(*framed, strict=True)):
        side = "" if grid.thin else "+" if row in (0, grid.rows + 1) else "|"
        yield "".join(f"{side}{line}{side}".ljust(width) for line in lines)
    yield theirs.legend()
    if grid.diagonal != "never":
        yield f"Diagonal moves are allowed ({grid.diagonal}), at sqrt 2 times the cost."


def _is_position(state: object) -> bool:
    return isinstance(state, tuple) and [type(part) for part in state] == [int, int]


def _events(trial: Trial) -> list[Event[Any]]:
    return [event for event in trial.events[:10_000] if isinstance(event, Event)]


def _route(result: Result[Any] | None) -> str:
    if result is None or not result.path:
        return f"none ({result.status})" if result else "none"
    states = list(map(str, result.path))
    states = states if len(states) <= 12 else [*states[:8], "...", *states[-3:]]
    cost = number(result.cost) if isinstance(result.cost, int | float) else result.cost
    return f"{' '.join(states)}: {plural(result.steps or 0, 'step')}, cost {cost}"


def _mistake(trial: Trial, right: Result[Any], check: str) -> str | None:
    """Follow the right route through the solver's events, to the first place where it let go."""
    maze, events, total = trial.case.maze, _events(trial), right.cost
    if total is None or not events or trial.result is None:
        return None
    prices = (min(c for _, to, c in maze.moves(a) if to == b) for a, b in pairwise(right.path))
    for (before, state), cost in zip(pairwise(right.path), accumulate(prices), strict=True):
        here = [event for event in events if event.state == state and event.kind != "skip"]
        exact = check == LEAST
        good = [e for e in here if not exact or e.cost is None or same(e.cost, cost)]
        if any(event.kind == "visit" for event in good):
            continue
        if check in (STATUS, COMPLETE):
            if good:
                return f"{state} joined the fringe but never came out. The route needs it."
            return f"It expanded {before} but never went on to {state}. The route needs it."
        if not exact:
            return f"It ended before it expanded {state}, which is fewer steps from the start."
        if here and not good and not maze.is_goal(state):
            return (
                f"It first reached {state} at cost {number(here[0].cost or 0)}. Later it could "
                f"have reached it from {before} for {number(cost)}, but it kept the dearer route. "
                "A state's cost is settled when it is taken from the fringe, not when it is added: "
                "until then, let a cheaper route in."
            )
        return _ended_early(trial, events, state, cost, total, good)
    return None


def _ended_early(
    trial: Trial,
    events: list[Event[Any]],
    state: Any,
    cost: float,
    total: float,
    good: list[Event[Any]],
) -> str:
    assert trial.result is not None
    left, guess = total - cost, max((event.estimate or 0 for event in good), default=0)
    if guess > left and not same(guess, left):
        return (
            f"At {state} it estimated {number(guess)} to go, but the goal is only {number(left)} "
            f"away. So {state} looked worse than it is, and was still waiting when a dearer route "
            "came out. An estimate must never be too high: mind diagonals, cheap tiles and "
            "other goals."
        )
    added = {event.state for event in events if event.kind == "add"}
    if added and trial.result.path[-1] not in added:
        return (
            "It stopped as soon as it saw the goal, while a cheaper way there was still in the "
            "fringe. Test for the goal when a node is taken out, not when it is added."
        )
    if trial.case.maze.is_goal(state) and not good:
        return (
            f"It never added the goal {state} at cost {number(cost)}, having met a goal by a "
            "dearer route first. Until a state is taken from the fringe, let a cheaper route in."
        )
    return (
        f"{state} costs {number(cost)} to reach and is {number(left)} from the goal, "
        f"{number(total)} in all, yet it had not come out of the fringe when a dearer route did. "
        "Either the fringe dropped it, or it ranks by something other than the cost so far plus, "
        "at most, an estimate that is never too high and is counted once."
    )


def _command(plan: Plan) -> str | None:
    """A command that pipes this maze into `maze run`, if some format can hold it."""
    settings = ""
    if isinstance(plan, Grid) and plan.diagonal != "never":
        settings = f" --diagonal {plan.diagonal}"
    for path in (None, Path("maze.json")):
        try:
            format = writer_for(path, plan).name
            text = dumps(plan, format).decode()
        except MazeError:
            continue
        lines = [" ".join(text.split())] if path else text.splitlines()
        if len(text) < 1500:
            return f"printf '%s\\n' {shlex.join(lines)} | maze run --format {format}{settings}"
    return None
