"""What the kernels need to know about each position."""

from typing import Any, NamedTuple

import numpy

from mazecore import DIRECTIONS, Grid


class Tables(NamedTuple):
    exits: Any
    """The bits of the moves from each position, as if `clear` diagonals were allowed."""
    runs: Any
    """For each position and straight way: the steps to the next subgoal, or to the last floor."""
    numbers: Any
    """For each position, its number as a subgoal, or -1."""
    subgoals: Any
    """For each subgoal, its position."""


def tables_of(grid: Grid) -> Tables:
    shape = grid.rows, grid.cols
    exits = numpy.frombuffer(grid.replace(diagonal="clear").exits, "uint8").reshape(shape).copy()
    is_corner = numpy.zeros(shape, bool)
    for name, way in DIRECTIONS.items():
        if way.length > 1:  # a corner: both straight ways are open, but not the diagonal between
            sides = sum(DIRECTIONS[side].bit for side in name.split("-"))
            is_corner |= exits & (sides | way.bit) == sides
    runs = numpy.zeros((*shape, 4), "uint16")
    for place, name in enumerate(("left", "right", "up", "down")):
        can_go = exits & DIRECTIONS[name].bit > 0
        _fill_runs(*(_turned(each, name) for each in (runs[..., place], can_go, is_corner)))
    subgoals = numpy.flatnonzero(is_corner).astype("int32")
    numbers = numpy.full(exits.size, -1, "int32")
    numbers[subgoals] = numpy.arange(len(subgoals))
    return Tables(exits.reshape(-1), runs.reshape(-1), numbers, subgoals)


def _turned(table: Any, way: str) -> Any:
    """A view in which this way is to the left."""
    table = table.T if way in ("up", "down") else table
    return table[:, ::-1] if way in ("right", "down") else table


def _fill_runs(runs: Any, can_go: Any, is_corner: Any) -> None:
    cols = numpy.arange(runs.shape[1], dtype="uint16")
    last_stop = numpy.maximum.accumulate(cols * (is_corner | ~can_go), axis=1)
    runs[:, 1:] = (cols[1:] - last_stop[:, :-1]) * can_go[:, 1:]
