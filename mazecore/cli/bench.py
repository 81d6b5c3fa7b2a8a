"""`maze bench`"""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import asdict

from mazecore.cli.common import Engine, Heuristic, Json, Limit, plugin_option
from mazecore.cli.compare import FirstSeed, Fringes, Timeout
from mazecore.cli.exit_status import NO_ROUTE
from mazecore.cli.parsing import takes_options_of
from mazecore.errors import UsageError


@takes_options_of(
    "solver",
    "fringe",
    "heuristic",
    "router",
    "generator",
    "shape",
    "runner",
    reads_a_maze=True,
    guards_imports=True,
)
def bench(
    context: typer.Context,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Mazes, Moving AI .scen lists, or folders of them."),
    ] = None,
    solver: Annotated[
        list[str] | None,
        plugin_option("solver", "A solver, or FILE.py:CLASS. Repeat it for several."),
    ] = None,
    fringe: Fringes = None,
    heuristic: Heuristic = None,
    router: Annotated[
        list[str] | None, plugin_option("router", "Prepare each map with this router. Repeat it.")
    ] = None,
    generate: Annotated[
        list[str] | None,
        plugin_option("generator", "Make mazes with this generator. Repeat it.", "--generate"),
    ] = None,
    shape: Annotated[str | None, plugin_option("shape", "Generate mazes of this shape.")] = None,
    sizes: Annotated[
        str | None,
        typer.Option(
            "--sizes", metavar="N,N...", help="Generate N by N mazes. [default: 10,20,40,80]"
        ),
    ] = None,
    seeds: Annotated[
        int | None,
        typer.Option("--seeds", metavar="N", help="Generate N mazes of each size. [default: 5]"),
    ] = None,
    seed: FirstSeed = 0,
    limit: Limit = None,
    timeout: Timeout = 60,
    engine: Engine = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", help="Use N local processes.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this cluster.")
    ] = None,
    runner: Annotated[str | None, plugin_option("runner", "Run with this plugin.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Stream rows to .csv or .jsonl, or resume them."
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option("--plot", metavar="FILE", help="Plot work against size: .png, .svg or .pdf."),
    ] = None,
    as_json: Json = False,
) -> int:
    """Run solvers on many mazes, and check their answers.

    It prints a summary for each solver. After a kill, the same command with the same -o goes on
    where it stopped. The exit status is 1 if any row is wrong or failed.
    """
    from mazecore import experiments

    if not generate and (sizes is not None or seeds is not None):
        raise UsageError("--sizes and --seeds are for generated mazes. Give --generate NAME too.")
    typed: dict[str, Any] = {
        "sizes": _sizes(sizes),
        "seeds": seeds,
        "jobs": jobs,
        "scheduler": scheduler,
        "heuristic": heuristic,
        "shape": shape,
    }
    summary = experiments.bench(
        files or (),
        solver or (),
        fringes=fringe or (),
        routers=router or (),
        generators=generate or (),
        seed=seed,
        limit=limit,
        timeout=timeout,
        engine=engine,
        runner=runner,
        output=output,
        plot=plot,
        **{name: value for name, value in typed.items() if value is not None},
        **asdict(context.obj.reading, recurse=False),
        **context.obj.given,
    )
    print(json.dumps(summary.data()) if as_json else summary)
    return NO_ROUTE if summary.wrong or summary.failed else 0


def _sizes(text: str | None) -> list[int] | None:
    if text is None:
        return None
    if not re.fullmatch(r" *\d{1,9} *(, *\d{1,9} *)*", text):
        raise UsageError(f"--sizes takes whole numbers, such as 10,20,40, not {text!r}.")
    return [int(size) for size in text.split(",")]
