"""Parameters and output that several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from mazecore import registry
from mazecore.errors import UsageError
from mazecore.files import replacing


def completer(words: Callable[[], Iterable[str]]) -> Callable[[str], list[str]]:
    """Shell completion from a list of words."""

    def complete(incomplete: str) -> list[str]:
        return [word for word in words() if word.startswith(incomplete)]

    return complete


def names_of(*kinds: str) -> Callable[[str], list[str]]:
    """Shell completion from the installed plugins."""
    return completer(lambda: [p.name for kind in kinds for p in registry.plugins(kind)])


def plugin_option(kind: str, help: str, *spellings: str) -> Any:
    """The option that names a plugin of one kind."""
    return typer.Option(
        *(spellings or [f"--{kind}"]), metavar="NAME", help=help, autocompletion=names_of(kind)
    )


MazeArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="MAZE",
        help="A file, FILE.py:CLASS, or - for standard input. Left out: what is piped in, or the "
        "textbook maze.",
    ),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Make random choices repeatable.")
]
Limit = Annotated[
    int | None, typer.Option("--limit", metavar="N", help="Give up after expanding N states.")
]
Heuristic = Annotated[
    str | None,
    plugin_option("heuristic", "Estimate the cost that is left with this, or FILE.py:NAME."),
]
Engine = Annotated[
    str | None, typer.Option("--engine", metavar="NAME", help="Insist on an engine, or on python.")
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write to FILE; its extension says how."),
]
MaxPositions = Annotated[
    int, typer.Option("--max-positions", metavar="N", help="Refuse a larger maze.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextmanager
def output_to(path: Path | None, *, binary: bool = False) -> Iterator[TextIO]:
    """Standard output, or a file that is written whole or not at all, and is never an input."""
    if path is None or str(path) == "-":
        if binary and sys.stdout.isatty():
            raise UsageError("this output is not text. Name a file for it with -o FILE.")
        yield sys.stdout
        return
    with replacing(path) as stream:
        yield stream
