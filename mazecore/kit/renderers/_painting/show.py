"""Whole pictures: of one search or a race at any moment, of a figure, and of a result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from attrs import evolve

from mazecore import Graph, Grid, Job, Mesh, Result, UsageError, base_of, unfold
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import as_graph
from mazecore.kit.messages import number, outcome, plural, printable, provenance, summary
from mazecore.kit.renderers._drawable import drawable
from mazecore.kit.renderers._painting.network import NodeLinkDiagram
from mazecore.kit.renderers._painting.page import GAP, Panel, page
from mazecore.kit.renderers._painting.searches import drawing_of, roles_in
from mazecore.kit.renderers._painting.shapes import Picture, Style
from mazecore.kit.renderers._painting.timeline import Stage, Timeline

_SLIDE = complex(1280, 720)


class Show:
    """Runs jobs on one maze, and draws them side by side. In a race, each has a heading."""

    def __init__(
        self, jobs: Sequence[Job], style: Style, *, caption: bool, race: bool, watch: bool
    ) -> None:
        if not jobs:
            raise UsageError("a race needs at least one solver.")
        jobs = drawable(jobs)
        self._jobs, self._theme, self._caption, self._race = jobs, style.theme, caption, race
        self._columns = 1
        if race:
            self._columns, style = _shared_out(jobs[0].maze, len(jobs), style)
        self._drawing = drawing = drawing_of(jobs[0].maze, style)
        self._timelines = [Timeline(job, drawing.maze, watch=watch) for job in jobs]
        self.duration = max(timeline.duration for timeline in self._timelines)

    def still(self) -> Picture:
        """How the searches ended."""
        return self._page(None, self._roles(None))

    def times(self, most: int) -> list[int]:
        """At most so many times before the ending, evenly spread."""
        count = min(most, self.duration + 1) if self.duration else 0
        return [self.duration * n // max(count - 1, 1) for n in range(count)]

    def frames(self, times: Sequence[int]) -> Iterator[Picture]:
        """The searches at these times and then as they ended, all with one legend."""
        roles = self._roles(None).union(*(self._roles(self.duration * n // 4) for n in range(4)))
        if self.duration:
            roles.add("current")
        for time in (*times, None):
            yield self._page(time, roles)

    def _roles(self, time: int | None) -> set[str]:
        maze = self._drawing.maze
        return set().union(*(roles_in(maze, _stage(line, time)) for line in self._timelines))

    def _page(self, time: int | None, roles: set[str]) -> Picture:
        panels = []
        for job, timeline in zip(self._jobs, self._timelines, strict=True):
            ending, work = _counts(timeline, time)
            heading = (printable(job.name), ending, work) if self._race else ()
            panels.append(Panel(self._drawing.picture(_stage(timeline, time)), heading))
        if self._race:
            read = provenance(self._drawing.maze)
            words = f"{plural(len(panels), 'solver')} on one maze" + (f" [{read}]" if read else "")
        else:
            words = summary(timeline.result) if time is None else f"{printable(job.name)}: {work}"
        keys = self._drawing.keys(roles)
        return page(self._theme, panels, keys, words, caption=self._caption, columns=self._columns)


def figure_page(figure: Figure, style: Style, *, caption: bool) -> Picture:
    picture, keys = NodeLinkDiagram(figure, style).answer()
    return page(style.theme, [Panel(picture)], keys, printable(figure.title), caption=caption)


def result_page(maze: Any, result: Result[Any] | None, style: Style, *, caption: bool) -> Picture:
    """A maze, with the route of a search that nobody watched."""
    maze, result = base_of(maze), result and unfold(result)
    if hasattr(maze, "place") and not isinstance(maze, Grid | Graph | Mesh):
        maze = as_graph(maze)
    drawing = drawing_of(maze, style)
    stage = Stage.blank(maze, result.path, result.nearest) if result else Stage.blank(maze)
    keys = drawing.keys(roles_in(maze, stage))
    words = outcome(result) if result else provenance(maze)
    return page(style.theme, [Panel(drawing.picture(stage))], keys, words, caption=caption)


def _stage(timeline: Timeline, time: int | None) -> Stage:
    if time is None or time > timeline.duration:
        return timeline.ending()
    return timeline.during(timeline.moment_by(time))


def _counts(timeline: Timeline, time: int | None) -> tuple[str, str]:
    """How a search stands, and the work that it has done."""
    if time is not None and time <= timeline.duration:
        return "searching", f"{timeline.moment_by(time).time} expanded"
    result = timeline.result
    ending: str = result.status
    if result.steps is not None and result.cost is not None:
        ending = f"{plural(result.steps, 'step')}, cost {number(round(result.cost, 2))}"
    return ending, f"{result.expanded} expanded"


def _shared_out(maze: object, count: int, style: Style) -> tuple[int, Style]:
    """The number of columns that makes the panels largest on a slide, and the room for each."""
    shape = maze.cols / maze.rows if isinstance(maze, Grid) else 1.5

    def width(columns: int) -> float:
        rows = ceil(count / columns)
        return min(_SLIDE.real / columns - GAP, (_SLIDE.imag / rows - 60) * shape)

    columns = max(range(1, count + 1), key=width)
    across = max(width(columns), 260 * min(shape, 1))
    stretch = style.stretch if count <= 4 else 1
    return columns, evolve(style, width=across, height=across / shape, stretch=stretch)
