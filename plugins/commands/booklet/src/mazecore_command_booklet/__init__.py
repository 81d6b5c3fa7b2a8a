"""`maze booklet`"""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from mazecore import UsageError
from mazecore.cli.commands import Seed, output_to, plugin_option, takes_options_of

MOST_PUZZLES = 500


@takes_options_of("generator", "shape")
def booklet(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF.")],
    count: Annotated[int, typer.Option(metavar="N", help="How many puzzles.")] = 12,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The title.")] = "Mazes",
    per_page: Annotated[int, typer.Option(metavar="N", help="Puzzles on a page, up to 12.")] = 1,
    page: Annotated[
        str, typer.Option(metavar="SIZE", help="a4, letter, a3, a5, legal, or mm such as 150x200.")
    ] = "a4",
    generator: Annotated[str, plugin_option("generator", "The generator.")] = "wilson",
    shape: Annotated[str | None, plugin_option("shape", "The cells' shape.")] = None,
    rows: Annotated[
        int | None, typer.Option(metavar="R", help="One size for all. Left out, the puzzles grow.")
    ] = None,
    cols: Annotated[int | None, typer.Option(metavar="C", help="How many columns.")] = None,
    mask: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The outline: a picture or a text drawing.")
    ] = None,
    mask_text: Annotated[
        str | None, typer.Option(metavar="WORD", help="A word as the outline.")
    ] = None,
    invert_mask: Annotated[
        bool | None, typer.Option("--invert-mask", help="Put the maze round the outline.")
    ] = None,
    floors: Annotated[int | None, typer.Option(metavar="N", help="How many floors.")] = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="easy|medium|hard", help="Only puzzles of this level.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Make a PDF of puzzles in rising difficulty, with their answers."""
    from mazecore_command_booklet.pages import Booklet
    from mazecore_command_booklet.puzzles import make_puzzles

    if output.suffix.lower() != ".pdf" and str(output) != "-":
        raise UsageError(f"{output}: a booklet is a PDF. Give a name that ends in .pdf.")
    for name, value, most in (("--count", count, MOST_PUZZLES), ("--per-page", per_page, 12)):
        if not 1 <= value <= most:
            raise UsageError(f"{name} must be from 1 to {most}, not {value}.")
    seed = Random().randrange(1_000_000) if seed is None else seed
    book = Booklet(title, page, per_page, seed)
    design: dict[str, object] = {"generator": generator, "shape": shape, "rows": rows, "cols": cols}
    design |= {"floors": floors, "mask": mask, "mask_text": mask_text, "invert_mask": invert_mask}
    puzzles = make_puzzles(count, book.room, difficulty, seed, design | context.obj.given)
    data = book.pdf(puzzles)
    with output_to(output, binary=True) as stream:
        stream.buffer.write(data)
