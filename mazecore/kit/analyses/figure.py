"""A graph as it is to be drawn. Analyses make figures; a renderer's `figure(figure, out)` draws."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from attrs import frozen

from mazecore import Graph, Grid, Position
from mazecore.kit.json_data import distinct_names

if TYPE_CHECKING:
    from mazecore.kit.analyses.junctions import JunctionGraph

__all__ = ["Figure", "Link", "Point"]


@frozen
class Point:
    """A node of a figure."""

    name: str
    place: tuple[float, float] | None = None
    """Its row and column. Where it is None, the renderer chooses."""
    role: Literal["start", "goal"] | None = None
    note: str = ""
    """The answer at this node, such as its distance."""
    group: int | None = None
    """Points of one group are coloured alike: a region, a generation, a side of a cut."""


@frozen
class Link:
    """An edge of a figure, between the points named `a` and `b`."""

    a: str
    b: str
    length: float
    through: tuple[Position, ...] = ()
    """On a grid, the corridor's positions from `a` to `b`, both included."""
    marked: bool = False
    """Whether it is part of the answer: the tree, the cut, the route."""


@frozen
class Figure:
    """Points and links, with the grid that they lie on if there is one."""

    points: tuple[Point, ...]
    links: tuple[Link, ...]
    directed: bool = False
    under: Grid | None = None
    title: str = ""
    marked_as: str = ""
    """What a marked link means, for the legend."""
    grouped_as: str = ""
    """What the points' groups are, for the legend."""
    as_tiles: bool = False
    """Whether the points are positions of `under`, to be shown as its tiles with their notes."""

    @staticmethod
    def of(graph: Graph[Any]) -> Figure:
        """A graph with nothing marked. The points and links are in the graph's own order."""
        names = distinct_names(graph.nodes)
        return Figure(
            _points_of(graph, {}, {}),
            tuple(Link(names[edge.a], names[edge.b], edge.cost) for edge in graph.edges),
            graph.directed,
        )


def _points_of(
    graph: Graph[Any] | JunctionGraph, notes: Mapping[Any, str], groups: Mapping[Any, int]
) -> tuple[Point, ...]:
    roles: dict[Any, Literal["start", "goal"]] = dict.fromkeys(graph.goals, "goal")
    if graph.has_start:
        roles[graph.start] = "start"
    layout = graph.layout
    return tuple(
        Point(name, layout.get(node), roles.get(node), notes.get(node, ""), groups.get(node))
        for node, name in distinct_names(graph.nodes).items()
    )
