"""`maze grade`"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from mazecore import UsageError
from mazecore.cli.commands import output_to, plugin_option, takes_options_of


@takes_options_of("runner")
def grade(
    context: typer.Context,
    assignment: Annotated[
        Path, typer.Argument(metavar="ASSIGNMENT.toml", help="The questions and their points.")
    ],
    submissions: Annotated[
        list[Path], typer.Argument(metavar="SUBMISSIONS...", help="A file or a folder for each.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the grades here, as CSV."),
    ] = None,
    feedback: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Write a page for each here. [default: feedback, beside -o]"
        ),
    ] = None,
    gradescope: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write one submission's results.json for Gradescope."),
    ] = None,
    runner: Annotated[str | None, plugin_option("runner", "Run with this plugin.")] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Grade so many at once, on this machine.")
    ] = None,
) -> None:
    """Grade students' searches and heuristics, with feedback.

    Each question runs in a process of its own, with limits on time, memory and output. That is no
    sandbox: the code can do whatever you can. Run it in a container, or as a user with no rights.
    """
    from mazecore_command_grade.assignment import read_assignment
    from mazecore_command_grade.feedback import Pages
    from mazecore_command_grade.results import Table, summary, write_for_gradescope
    from mazecore_command_grade.running import grade_all, make_runner
    from mazecore_command_grade.submissions import find_submissions

    if jobs is not None:
        context.obj.given["jobs"] = jobs
    run = make_runner(runner, context.obj)
    task = read_assignment(assignment)
    found = find_submissions(submissions, task, may_be_a_class=gradescope is None)
    if gradescope and len(found) > 1:
        raise UsageError(f"--gradescope is for one submission, not {len(found)}. Leave it out.")
    if output and str(output) != "-" and output.suffix.lower() != ".csv":
        raise UsageError(f"{output}: the grades are a CSV file. Give a name that ends in .csv.")
    if feedback is None and output and str(output) != "-":
        feedback = output.parent / "feedback"

    with ExitStack() as files:  # opened first, so that a bad name costs no wait
        table = Table(task, files.enter_context(output_to(output)))
        results = files.enter_context(output_to(gradescope)) if gradescope else None
        pages = Pages(task, feedback) if feedback else None
        grades = []
        for each in grade_all(task, found, run, draws=pages is not None):
            table.add(each, pages.write(each) if pages else None)
            grades.append(each)
        if results:
            write_for_gradescope(task, grades[0], results)
    print(summary(task, grades, feedback), file=sys.stderr)
