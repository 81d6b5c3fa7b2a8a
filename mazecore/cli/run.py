"""`maze run`"""

from typing import Annotated, Any

import typer

from mazecore.api.render import choose_renderer
from mazecore.api.solve import prepare
from mazecore.cli.common import Engine, Limit, MazeArgument, Output, Seed, output_to, plugin_option
from mazecore.cli.exit_status import NO_ROUTE
from mazecore.cli.reading import read_maze
from mazecore.errors import PluginError, UsageError, note
from mazecore.mazes.graph import Graph
from mazecore.mazes.turning import Turning


def run(
    context: typer.Context,
    maze: MazeArgument = None,
    solver: Annotated[
        str | None,
        plugin_option("solver", "A solver, or FILE.py:CLASS. By default, one of least cost."),
    ] = None,
    renderer: Annotated[str | None, plugin_option("renderer", "How to show the search.")] = None,
    fringe: Annotated[
        str | None, plugin_option("fringe", "Search with this fringe, or with FILE.py:CLASS.")
    ] = None,
    seed: Seed = None,
    limit: Limit = None,
    output: Output = None,
    turn_cost: Annotated[
        float | None, typer.Option("--turn-cost", metavar="N", help="Charge N for a quarter turn.")
    ] = None,
    facing: Annotated[
        str | None,
        typer.Option("--facing", metavar="MOVE", help="With --turn-cost: face this way at first."),
    ] = None,
    junctions: Annotated[
        bool,
        typer.Option(
            "--junctions", help="Search the junction graph, and draw the route on the grid."
        ),
    ] = False,
    engine: Engine = None,
) -> int:
    """Solve a maze and show the search.

    `maze plugins` lists the solvers, fringes, formats and renderers. An option with a name in
    brackets below belongs to that plugin.
    """
    options = context.obj.options(seed)
    draw = options.make(choose_renderer(renderer, output))
    searched = _view(read_maze(maze, context.obj.reading, options), turn_cost, facing, junctions)
    job = prepare(searched, solver, fringe, options, limit=limit, engine=engine)
    options.finish()
    with output_to(output, maze=maze, binary=getattr(draw, "binary", False)) as out:
        draw(job, out)
    result = job.result or job.run()
    if fault := job.fault():
        culprit = fringe or job.name
        raise PluginError(f"the route of {culprit} is wrong. {fault}\nTry: maze check {culprit}")
    return 0 if result.status == "solved" else NO_ROUTE


def _view(maze: Any, turn_cost: float | None, facing: str | None, junctions: bool) -> Any:
    if junctions and turn_cost is not None:
        raise UsageError(
            "--junctions hides the turns inside corridors, so it cannot go with --turn-cost. "
            "Leave one out."
        )
    if turn_cost is not None:
        return Turning(maze, turn_cost, facing)
    if facing is not None:
        raise UsageError("--facing matters only when turns cost something. Give --turn-cost too.")
    if junctions and isinstance(maze, Graph):
        note("this maze is a graph already, so --junctions changes nothing.")
    elif junctions:
        from mazecore.kit.analyses.junctions import JunctionGraph

        return JunctionGraph(maze)
    return maze
