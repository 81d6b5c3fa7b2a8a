import csv
from math import isnan, nan
from pathlib import Path
from typing import Any

from attrs import frozen

from mazecore import Graph, Source, Unsuitable, UsageError, option
from mazecore.kit.formats.text import decode, split


@frozen
class Estimates:
    """Give a graph a table of estimates, from a CSV file with a node and a value on each line."""

    estimates: str | None = option(None, "A graph's heuristic, as a CSV file of node, value.")

    implied_by = ("estimates",)
    applies_first = True

    def __call__(self, maze: Any) -> Graph[Any]:
        if self.estimates is None:
            raise UsageError("name the table with --estimates FILE.")
        if not isinstance(maze, Graph):
            raise Unsuitable("--estimates is for a graph. For any other maze, give --heuristic.")
        return maze.replace(estimates=_read(Source.from_file(Path(self.estimates)), maze))


def _read(source: Source, graph: Graph[Any]) -> dict[Any, float]:
    nodes = {str(node): node for node in graph.nodes}
    lines = [line for line in split(decode(source)) if line.text.strip(" \t,;")]
    last = lines[-1].text if lines else ""
    delimiter = next((mark for mark in "\t;," if mark in last), " ")
    table: dict[Any, float] = {}
    for line in lines:
        cells = next(csv.reader([line.text.strip()], delimiter=delimiter, skipinitialspace=True))
        *name, text = [cell.strip() for cell in cells if cell.strip()] or [""]
        label, value = " ".join(name), _number(text, delimiter)
        if not table and isnan(value) and not (label in nodes or text in nodes):
            continue  # a title or a header
        if label not in nodes or (len(name) > 1 and delimiter != " "):
            problem = (
                f"{label or text!r:.60} is not a node of the graph. Write each line as node,value."
            )
        elif not value >= 0:
            problem = f"the estimate for {label} is {text!r:.60}. Write a number from 0 up."
        elif nodes[label] in table:
            problem = f"a second estimate for {label}. Remove one."
        else:
            table[nodes[label]] = value
            continue
        raise source.error(problem, line.number)
    if missing := [n for n in graph.nodes if n not in table and not graph.is_goal(n)]:
        raise source.error(f"there is no estimate for {missing[0]}. Add a line for each node.")
    return table


def _number(text: str, delimiter: str) -> float:
    """NaN if it is none. Between semicolons, a comma is a decimal point."""
    try:
        value = float(text.replace(",", ".") if delimiter == ";" else text)
    except ValueError:
        return nan
    return int(value) if value.is_integer() else value
