"""A search as a figure, for the renderers that write graphs."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from mazecore import Event, Graph, Grid, Job, Position, Result, Unsuitable
from mazecore.kit.analyses.figure import Figure
from mazecore.kit.analyses.network import Network
from mazecore.kit.messages import outcome


def searched_figure(job: Job) -> Figure:
    """Run the job, and mark its route. A grid is shown as its junction graph.

    Of a maze that is neither a Grid nor a Graph, only the part that was searched can be shown.
    Where a Graph has several edges for one step of the route, the cheapest is marked.
    """
    if job.promises.any_angle:
        raise Unsuitable(
            f"the routes of {job.name} do not keep to corridors, so a graph cannot show them. "
            "Choose another solver, or draw a picture with -o route.svg."
        )
    if isinstance(job.maze, Grid | Graph):
        result, network = job.run(), Network.of(job.maze)
    else:
        result, network = _explored(job)
    marked = (
        _taken(network, result.path) if network.grid else network.cheapest(pairwise(result.path))
    )
    return network.figure(outcome(result), marked, "route" if marked else "")


def _taken(network: Network, path: tuple[Position, ...]) -> dict[int, Any]:
    """A corridor is known by its first step, from whichever end."""
    steps = set(pairwise(path))
    marked = {}
    for index, corridor in enumerate(network.corridors):
        if corridor.through[:2] in steps:
            marked[index] = corridor.a
        elif corridor.through[:-3:-1] in steps:
            marked[index] = corridor.b
    return marked


def _explored(job: Job) -> tuple[Result[Any], Network]:
    maze, visited = job.maze, {}

    def watch(event: Event[Any]) -> None:
        if event.kind == "visit":
            visited[event.state] = True

    result = job.run(watch)
    visited |= dict.fromkeys(result.path[:-1], True)
    edges = [(state, to, cost) for state in visited for _, to, cost in maze.moves(state)]
    graph = Graph(edges, nodes=[maze.start], directed=True, start=maze.start)
    return result, Network.of(graph.replace(goals=filter(maze.is_goal, graph.nodes)))
