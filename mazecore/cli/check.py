"""`maze check`"""

import inspect
from typing import Annotated

import typer

from mazecore import registry
from mazecore.cli.common import names_of
from mazecore.cli.exit_status import FAILED_CHECK
from mazecore.cli.parsing import takes_options_of
from mazecore.cli.plugins import named
from mazecore.errors import UsageError, did_you_mean
from mazecore.registry.plugin import Plugin, from_file, names_a_file

_KINDS = ("solver", "fringe", "format", "renderer", "analysis", "generator")
_PROMISES = ("complete", "fewest-steps", "least-cost")


@takes_options_of("solver", "fringe", "heuristic", "transform", "generator", "shape")
def check(
    context: typer.Context,
    plugin: Annotated[
        str,
        typer.Argument(
            metavar="PLUGIN",
            help="An installed plugin's name, or FILE.py:CLASS.",
            autocompletion=names_of(*_KINDS),
        ),
    ],
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="Its kind, if that is in doubt.")
    ] = None,
    promise: Annotated[
        list[str] | None,
        typer.Option("--promise", metavar="|".join(_PROMISES), help="Hold it to this as well."),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Pick the random mazes.")] = 0,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help="This much work is a hang.")
    ] = 3,
) -> int:
    """Find out whether a plugin is right.

    It is put through some three hundred awkward mazes. On a fault you get the smallest maze that
    shows it, with the plugin's route beside a right one.
    """
    from mazecore.testing import checking

    for word in promise or ():
        if word not in _PROMISES:
            hint = did_you_mean(word, _PROMISES)
            raise UsageError(f"--promise is one of {', '.join(_PROMISES)}, not {word!r}.{hint}")
    if not timeout > 0:
        raise UsageError(f"--timeout must be more than 0, not {timeout}.")
    if kind is not None:
        registry.plugins(kind)  # refuses an unknown kind
        chosen = [registry.find(kind, plugin)]
    else:
        chosen = [_in_file(plugin)] if names_a_file(plugin) else named(plugin)
    settings = {"seed": seed, "timeout": timeout, "promises": promise or (), **context.obj.given}
    reports = [checking.check(each, **settings) for each in chosen]
    print(*reports, sep="\n\n")
    return FAILED_CHECK if any(report.faults for report in reports) else 0


def _in_file(reference: str) -> Plugin:
    """The plugin in a file, whose kind shows in its methods and their parameters."""
    found = from_file("hook", reference).load()  # a hook may have any shape
    if hasattr(found, "push") or hasattr(found, "pop"):
        return from_file("fringe", reference)
    if hasattr(found, "read") or hasattr(found, "sniff"):
        return from_file("format", reference)
    call = found.__call__ if isinstance(found, type) else found
    names = set(inspect.signature(call).parameters) if callable(call) else set()
    kind = "renderer" if "job" in names else "generator" if "rows" in names else "solver"
    return from_file(kind, reference)
