"""One moment of a search, drawn on a grid or on a graph."""

from __future__ import annotations

from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

from mazecore import Graph, Grid, Mesh, Unsuitable
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.json_data import distinct_names
from mazecore.kit.renderers._painting import marks
from mazecore.kit.renderers._painting.board import Board
from mazecore.kit.renderers._painting.mesh_board import MeshBoard
from mazecore.kit.renderers._painting.network import NodeLinkDiagram, refuse_huge
from mazecore.kit.renderers._painting.photo import Photo
from mazecore.kit.renderers._painting.shapes import XY, Picture, Shape, Style
from mazecore.kit.renderers._painting.strokes import simplified
from mazecore.kit.renderers._painting.timeline import FLOOR, FRINGE, GOAL, VISITED, Stage
from mazecore.kit.renderers.theme import Theme

_FEW_GOALS = 8  # so few may be drawn larger than their tiles
_MOST_DIAMONDS = 500  # more goals than this are coloured tiles


def drawing_of(maze: object, style: Style) -> OnGrid | OnGraph:
    if isinstance(maze, Grid | Mesh):
        return OnGrid(maze, style)
    if isinstance(maze, Graph):
        return OnGraph(maze, style)
    raise Unsuitable(
        f"a picture needs a grid or a graph, and this is a {type(maze).__name__}. "
        "The renderers trace and ascii show any search."
    )


def roles_in(maze: Grid | Graph[Any], stage: Stage) -> set[str]:
    """Which of the legend's keys this stage needs."""
    shown = {
        "start": maze.has_start,
        "goal": maze.goals,
        "route": len(stage.path) > 1,
        "current": stage.current is not None,
        "nearest": stage.nearest is not None,
        "visited": (stage.codes >= VISITED).any(),
        "fringe": (stage.codes == FRINGE).any(),
    }
    return {role for role, present in shown.items() if present}


class OnGrid:
    def __init__(self, grid: Grid, style: Style) -> None:
        self.maze, self._theme = grid, style.theme
        backdrop = grid.origin.backdrop
        self._board = (
            MeshBoard(grid, style)
            if isinstance(grid, Mesh)
            else Photo(grid, backdrop, style)
            if backdrop
            else Board(grid, style)
        )

    def picture(self, stage: Stage) -> Picture:
        grid, theme, board = self.maze, self._theme, self._board
        codes, goals = stage.codes, grid.goals
        if len(goals) > _MOST_DIAMONDS and isinstance(grid, Grid):
            codes, goals = codes.copy(), tuple(stage.path[-1:])
            codes[[row * grid.cols + col for row, col in grid.goals]] = GOAL
        shapes = board.shapes(codes)
        if len(stage.path) > 1:
            whole = [[board.at(*position) for position in stage.path]]
            lines = tuple(
                map(
                    simplified,
                    board.plan.route(stage.path) if isinstance(board, MeshBoard) else whole,
                )
            )
            # A route is bold, unless it winds so much that it would hide the maze.
            length = sum(abs(b - a) for line in lines for a, b in pairwise(line))
            bold = min(max(board.width * board.height / 50 / (length or 1), 1.5), 3.5)
            shapes += marks.route(theme, lines, min(max(board.tile / 4, bold), 7))
        radius = max(board.tile * 0.34, 8)
        small = radius if len(goals) <= _FEW_GOALS else max(board.tile * 0.32, 2)
        shapes += marks.goals(theme, [board.at(*goal) for goal in goals], small)
        if grid.has_start:
            shared = grid.is_goal(grid.start)  # then the diamond must show behind the disc
            shapes += marks.start(theme, board.at(*grid.start), radius * (0.75 if shared else 1))
        shapes += _pointers(theme, stage, lambda position: board.at(*position), radius)
        return Picture(board.width, board.height, shapes)

    def keys(self, roles: Collection[str]) -> list[marks.Key]:
        usual = marks.keys(self._theme)
        return [usual[role] for role in usual if role in roles] + self._board.keys(roles)


class OnGraph:
    def __init__(self, graph: Graph[Any], style: Style) -> None:
        refuse_huge(len(graph.nodes), len(graph.edges))
        self.maze, self._theme = graph, style.theme
        self._names = distinct_names(graph.nodes)
        self._network = NodeLinkDiagram(Figure.of(graph), style)
        self._cheapest: dict[tuple[Any, Any], int] = {}  # of the edges from one node to another
        for index, edge in sorted(enumerate(graph.edges), key=lambda pair: pair[1].cost):
            self._cheapest.setdefault((edge.a, edge.b), index)
            if not graph.directed:
                self._cheapest.setdefault((edge.b, edge.a), index)

    def picture(self, stage: Stage) -> Picture:
        network, colours = self._network, marks.colours(self._theme)
        coded = zip(self.maze.nodes, stage.codes.tolist(), strict=True)
        fills = {self._names[node]: colours[code] for node, code in coded if code != FLOOR}
        route = {self._cheapest[step] for step in pairwise(stage.path) if step in self._cheapest}
        radius = max(network.radius, 7) * 1.3
        over = _pointers(self._theme, stage, lambda node: network.spots[self._names[node]], radius)
        return network.picture(fills, route, over)

    def keys(self, roles: Collection[str]) -> list[marks.Key]:
        usual = self._network.role_keys()
        return [usual[role] for role in usual if role in roles] + self._network.keys()


def _pointers(theme: Theme, stage: Stage, at: Callable[[Any], XY], radius: float) -> list[Shape]:
    shapes = []
    if stage.nearest is not None:
        shapes += marks.nearest(theme, at(stage.nearest), radius)
    if stage.current is not None:
        shapes += marks.current(theme, at(stage.current), radius)
    return shapes
