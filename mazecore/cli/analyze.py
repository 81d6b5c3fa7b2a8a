"""`maze analyze`"""

import json
from typing import Annotated

import typer

from mazecore import registry
from mazecore.api.analyze import prepare_analysis
from mazecore.api.render import choose_renderer
from mazecore.cli.common import Heuristic, Json, MazeArgument, Output, Seed, names_of, output_to
from mazecore.cli.parsing import takes_options_of
from mazecore.errors import UsageError
from mazecore.kit.json_data import plain


@takes_options_of("analysis", "heuristic", "renderer", reads_a_maze=True)
def analyze(
    context: typer.Context,
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help="The analysis. `maze plugins analysis` lists them.",
            autocompletion=names_of("analysis"),
        ),
    ],
    maze: MazeArgument = None,
    heuristic: Heuristic = None,
    as_json: Json = False,
    seed: Seed = None,
    output: Output = None,
) -> None:
    """Answer a question about a maze.

    The answer is a table, or JSON. With -o it goes to a .txt or .json file, and an answer that is
    a graph can also be .dot, .graphml, .svg or .png.
    """
    from mazecore.kit.analyses.reports import as_text

    options = context.obj.options(seed)
    ask = prepare_analysis(registry.find("analysis", name), heuristic, options)
    suffix = output.suffix.lower() if output else ""
    painter = None
    if suffix not in ("", ".txt", ".json"):
        if as_json:
            raise UsageError(f"--json cannot go in a {suffix} file. Leave one out.")
        painter = options.make(choose_renderer(None, output, "figure"))
    subject = context.obj.read_maze(maze, options)
    options.finish()
    report = ask(subject)
    if painter and not hasattr(report, "figure"):
        raise UsageError(f"the answer of {name} is no graph. Write it to a .txt or .json file.")
    with output_to(output) as out:
        if painter:
            painter.figure(report.figure(), out)
        elif as_json or suffix == ".json":
            print(json.dumps(plain(report)), file=out)
        else:
            print(as_text(report), file=out)
