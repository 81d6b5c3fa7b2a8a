"""Mazes as the player draws them, with a number for each state."""

from __future__ import annotations

from array import array
from typing import Any, TypeAlias

from mazecore import DIRECTIONS, Graph, Grid, Maze, PluginError, Unsuitable
from mazecore.kit import messages
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.renderers._layout import place
from mazecore_renderer_html.packing import pack

MOST_POSITIONS = 16_000_000
MOST_EDGES = 100_000


class GridBoard:
    """Positions are numbered in reading order. `player/grid.js` draws it."""

    def __init__(self, grid: Grid) -> None:
        _check_size(grid.rows * grid.cols, MOST_POSITIONS, "positions")
        self._grid, self.origin = grid, grid.origin

    def number(self, state: Any) -> int:
        try:
            row, col = state
            if 0 <= row < self._grid.rows and 0 <= col < self._grid.cols:
                return int(row * self._grid.cols + col)
        except (TypeError, ValueError):
            pass
        raise _not_in_maze(state)

    def data(self) -> dict[str, Any]:
        grid, costs = self._grid, self._grid.costs
        return {
            "kind": "grid",
            "rows": grid.rows,
            "cols": grid.cols,
            "floor": pack(array("B", grid.floor)),
            "exits": pack(array("B", grid.exits)) if grid.thin else None,
            "bits": {name: way.bit for name, way in DIRECTIONS.items()},
            "costs": pack(array(costs.format, costs)) if costs else None,
            "start": self.number(grid.start),
            "goals": list(map(self.number, grid.goals)),
        }


class GraphBoard:
    """Nodes are numbered in the graph's own order. `player/graph.js` draws it."""

    def __init__(self, graph: Graph[Any]) -> None:
        _check_size(len(graph.edges), MOST_EDGES, "edges")
        self._graph, self.origin = graph, graph.origin
        self._numbers = {node: number for number, node in enumerate(graph.nodes)}

    def number(self, state: Any) -> int:
        if state not in self._numbers:
            raise _not_in_maze(state)
        return self._numbers[state]

    def data(self) -> dict[str, Any]:
        graph, figure = self._graph, Figure.of(self._graph)
        places = place(figure)
        # Edges between the same two nodes are one line, with all their costs on it.
        costs: dict[tuple[int, ...], list[str]] = {}
        for edge in graph.edges:
            ends = self.number(edge.a), self.number(edge.b)
            key = ends if graph.directed else tuple(sorted(ends))
            costs.setdefault(key, []).append(messages.number(float(edge.cost)))
        return {
            "kind": "graph",
            "names": [messages.printable(point.name) for point in figure.points],
            "places": [list(map(float, places[point.name])) for point in figure.points],
            "links": [{"a": a, "b": b, "label": ", ".join(c)} for (a, b), c in costs.items()],
            "weighted": any(edge.cost != 1 for edge in graph.edges),
            "directed": graph.directed,
            "start": self.number(graph.start),
            "goals": list(map(self.number, graph.goals)),
        }


Board: TypeAlias = GridBoard | GraphBoard


def board_for(maze: Maze[Any]) -> Board:
    if isinstance(maze, Grid):
        return GridBoard(maze)
    if isinstance(maze, Graph):
        return GraphBoard(maze)
    raise Unsuitable(
        f"html draws grids and graphs, and this is a {type(maze).__name__}. "
        "Use --renderer trace, which tells any search in words."
    )


def _check_size(count: int, most: int, what: str) -> None:
    if count > most:
        raise Unsuitable(
            f"this maze has {count:,} {what}, and a page holds {most:,}. "
            "Use --renderer json for the route."
        )


def _not_in_maze(state: object) -> PluginError:
    return PluginError(f"the solver reported the state {state!r:.60}, which is not in the maze.")
