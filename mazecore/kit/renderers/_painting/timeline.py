"""What a search did and when, in memory that grows with the maze and not with the search."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from mazecore import Event, Graph, Grid, Job, Mesh, Result
from mazecore.kit.progress import run_with_progress

# What a state looks like. From VISITED up, the codes are the shades from early to late.
FLOOR, FRINGE, GOAL, WALL, VISITED = range(5)
SHADES = 24

Drawn = Grid | Graph[Any] | Mesh

_NEVER = 2**63 - 1
_MOST_MOMENTS = 4096


@frozen(eq=False)
class Stage:
    """One moment of a search."""

    codes: NDArray[np.uint8]
    """A code for each position of a grid in reading order, or for each node of a graph."""
    path: Sequence[Any] = ()
    current: Any = None
    nearest: Any = None

    @staticmethod
    def blank(maze: Drawn, path: Sequence[Any] = (), nearest: Any = None) -> Stage:
        """A maze with no search on it, but perhaps a route."""
        return Stage(np.zeros(_size(maze), np.uint8), path, nearest=nearest)


class Moment(NamedTuple):
    time: int
    current: Any


class Timeline:
    """Runs a job, and can then show any moment of it. Time is the number of visits so far."""

    def __init__(self, job: Job, maze: Drawn, *, watch: bool) -> None:
        self._cols = maze.cols if isinstance(maze, Grid) else 0
        self._nodes = {} if isinstance(maze, Grid) else {n: i for i, n in enumerate(maze.states())}
        # For each state: when it first joined the fringe, left it unvisited, and was visited.
        self._added, self._left, self._visited = (
            array("q", [_NEVER]) * _size(maze) for _ in range(3)
        )
        self._moments, self._stride = [Moment(0, None)], 1
        self._current: Any = None
        self.duration = 0
        self.result: Result[Any] = run_with_progress(job, self._record) if watch else job.run()

        visited = np.asarray(self._visited)
        found = np.flatnonzero(visited != _NEVER)
        order = found[np.argsort(visited[found])]
        self._shades = np.zeros(len(visited), np.uint8)
        self._shades[order] = VISITED + np.linspace(0, SHADES - 1, len(order)).round()

    def moment_by(self, time: int) -> Moment:
        """The last moment that was kept, up to this time."""
        return self._moments[min(time // self._stride, len(self._moments) - 1)]

    def during(self, moment: Moment) -> Stage:
        return Stage(self._codes(moment.time), current=moment.current)

    def ending(self) -> Stage:
        result = self.result
        stopped_at = self._current if result.status == "gave-up" else None
        return Stage(self._codes(self.duration), result.path, stopped_at, result.nearest)

    def _codes(self, time: int) -> NDArray[np.uint8]:
        waiting = (np.asarray(self._added) <= time) & (np.asarray(self._left) > time)
        return np.where(np.asarray(self._visited) <= time, self._shades, waiting * np.uint8(FRINGE))

    def _record(self, event: Event[Any]) -> None:
        kind, state = event.kind, event.state
        if kind == "skip" and event.reason != "stale":
            return
        if kind == "retreat":
            self._current = event.parent
            return
        index = state[0] * self._cols + state[1] if self._cols else self._nodes[state]
        if kind == "add":
            self._added[index] = min(self._added[index], self.duration)
            self._left[index] = _NEVER
        elif kind == "visit":
            self.duration += 1
            self._current = state
            self._visited[index] = min(self._visited[index], self.duration)
            if self.duration % self._stride == 0:
                self._moments.append(Moment(self.duration, state))
                if len(self._moments) > _MOST_MOMENTS:
                    del self._moments[1::2]
                    self._stride *= 2
        else:
            self._left[index] = self.duration


def _size(maze: Drawn) -> int:
    if isinstance(maze, Mesh):
        return len(maze.passages)
    return maze.rows * maze.cols if isinstance(maze, Grid) else len(maze.nodes)
