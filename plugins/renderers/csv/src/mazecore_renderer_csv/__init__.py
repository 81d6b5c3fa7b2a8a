import csv
from typing import Any, TextIO

from attrs import frozen

from mazecore import Grid, Job
from mazecore.kit.messages import printable


@frozen
class Csv:
    """Write the route as CSV, with a line for each position. With --smooth these are waypoints.

    The columns are row and col, after x and y in metres on a robot's map. Any maze that is not a
    grid has the one column state.
    """

    extensions = (".csv",)

    def __call__(self, job: Job, out: TextIO) -> None:
        path, writer = job.run().path, csv.writer(out, lineterminator="\n")
        if not isinstance(job.maze, Grid):
            writer.writerows([["state"], *([_as_text(state)] for state in path)])
        elif (metres := job.details().get("metres")) is None:
            writer.writerows([("row", "col"), *path])
        else:
            writer.writerow(("x", "y", "row", "col"))
            writer.writerows((*xy, *position) for xy, position in zip(metres, path, strict=True))


def _as_text(state: Any) -> str:
    """A spreadsheet runs text that begins like a formula, unless a quote comes first."""
    text = printable(state)
    is_formula = isinstance(state, str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
