"""Any search, as one on a maze that the renderers know how to draw."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from attrs import define, evolve, field

from mazecore import Event, Graph, Grid, Job, Maze, Mesh, Result, Unsuitable, Watcher, note
from mazecore.kit.analyses.network import as_graph
from mazecore.kit.progress import run_with_progress
from mazecore.mazes.states import all_states

_MOST_PLACED = 10_000
_MOST_IN_A_TREE = 120


def drawable(jobs: Sequence[Job]) -> list[Job]:
    """The jobs, which share one maze, with a Grid, a Graph or a Mesh as their `maze`.

    A maze that has `place` becomes a graph with that layout, and any other its search tree. Those
    jobs are run here, and what is returned replays them.
    """
    maze = jobs[0].maze if jobs else None
    if maze is None or isinstance(maze, Grid | Graph | Mesh):
        return list(jobs)
    placed = hasattr(maze, "place")
    recording = _Recording(maze, _MOST_PLACED if placed else _MOST_IN_A_TREE)
    if placed:
        with suppress(Unsuitable):  # of an endless maze, the part that is searched is drawn
            recording.parents = dict.fromkeys(all_states(maze, _MOST_PLACED))
    runs = [recording.run(job) for job in jobs]
    if recording.is_cut:
        note(f"only the route and the first {recording.most:,} states of the search are drawn.")
    if placed:
        graph = as_graph(maze, recording.parents)
    else:
        graph = _tree(maze, recording.parents, [result.path for _, result in runs])
    return [
        _Replay(
            job.searched,
            job.solver,
            job.name,
            estimate=job.estimate,
            fringe_name=job.fringe_name,
            graph=graph,
            events=events,
            ending=evolve(result, maze=graph),
        )
        for job, (events, result) in zip(jobs, runs, strict=True)
    ]


class _Recording:
    """The events about the first so many states, and where each was first reached from."""

    def __init__(self, maze: Maze[Any], most: int) -> None:
        self.most, self.is_cut = most, False
        self.parents: dict[Any, Any] = {maze.start: None}

    def run(self, job: Job) -> tuple[list[Event[Any]], Result[Any]]:
        events: list[Event[Any]] = []
        parents = self.parents

        def keep(event: Event[Any]) -> None:
            if event.state not in parents and event.kind != "skip":
                if len(parents) < self.most:
                    parents[event.state] = event.parent if event.parent in parents else None
                else:
                    self.is_cut = True
            known = event.state in parents and (event.parent is None or event.parent in parents)
            if known or event.kind == "goal":
                events.append(event)

        result = run_with_progress(job, keep)
        for before, state in pairwise(result.path):
            parents.setdefault(state, before)
        if result.nearest is not None:
            parents.setdefault(result.nearest, None)
        return events, result


def _tree(maze: Maze[Any], parents: dict[Any, Any], routes: list[tuple[Any, ...]]) -> Graph[Any]:
    """Each state below the one from which it was first reached, and the routes' moves too."""
    steps = dict.fromkeys(
        (parent, state) for state, parent in parents.items() if parent is not None
    )
    steps |= dict.fromkeys(step for route in routes for step in pairwise(route))
    edges = [(a, b, min((c for _, to, c in maze.moves(a) if to == b), default=0)) for a, b in steps]
    goals = filter(maze.is_goal, parents)
    layout = tree_layout(parents)
    return Graph(edges, nodes=parents, directed=True, start=maze.start, goals=goals, layout=layout)


def tree_layout(parents: dict[Any, Any]) -> dict[Any, tuple[float, float]]:
    """A row and a column for each node. The root is on the left, and each leaf has its own row.

    A node comes after its parent in `parents`, and a root's parent is None.
    """
    leaves = dict.fromkeys(parents, 0)
    for node, parent in reversed(parents.items()):
        leaves[node] = leaves[node] or 1
        if parent is not None:
            leaves[parent] += leaves[node]
    depth: dict[Any, int] = {None: -1}
    next_row: dict[Any, int] = {None: 0}
    layout = {}
    for node, parent in parents.items():
        depth[node], next_row[node] = depth[parent] + 1, next_row[parent]
        next_row[parent] += leaves[node]
        layout[node] = next_row[node] + (leaves[node] - 1) / 2, depth[node] * 2.5
    return layout


@define(kw_only=True)
class _Replay(Job):
    graph: Graph[Any]
    events: list[Event[Any]] = field(repr=False)
    ending: Result[Any]

    @property
    def maze(self) -> Maze[Any]:
        return self.graph

    def run(self, watch: Watcher[Any] | None = None) -> Result[Any]:
        for event in self.events if watch else ():
            watch(event)  # type: ignore[misc]
        self.result = self.ending
        return self.ending
