"""A new kind of problem, added from outside: a maze, its file, a heuristic and a transform."""

from typing import NamedTuple

from attrs import frozen

from mazecore import Unsuitable, base_of, locate, option
from mazecore.kit.transforms.views import Extended

WAYS = {
    "east": (0, 2),
    "south-east": (1, 1),
    "south-west": (1, -1),
    "west": (0, -2),
    "north-west": (-1, -1),
    "north-east": (-1, 1),
}
GARDEN = """\
S . . # G
 . # . . .
. . # # .
 G . . # G
"""


class Hive:
    """Hexagons, drawn with every second row indented. A state is a character's row and column."""

    def __init__(self, drawing: str = GARDEN):
        self.cells = {
            (row, col): mark
            for row, line in enumerate(drawing.splitlines())
            for col, mark in enumerate(line)
            if mark in "S.G"
        }
        self.start = next(cell for cell, mark in self.cells.items() if mark == "S")
        self.goals = [cell for cell, mark in self.cells.items() if mark == "G"]

    def is_goal(self, cell):
        return self.cells[cell] == "G"

    def moves(self, cell):
        row, col = cell
        for name, (down, across) in WAYS.items():
            if (row + down, col + across) in self.cells:
                yield name, (row + down, col + across), 1

    def place(self, cell):
        """All that the renderers need to draw it."""
        row, col = cell
        return col / 2, row * 3**0.5 / 2


class HiveFile:
    """The word hive, and then a drawing of hexagons."""

    extensions = (".hive",)

    @staticmethod
    def sniff(head, name):
        return 1 if head.split()[:1] == [b"hive"] else 0

    def read(self, source):
        _, _, drawing = source.data.decode(errors="replace").partition("\n")
        for number, line in enumerate(drawing.splitlines(), 2):
            for column, mark in enumerate(line):
                if mark != " " and (mark not in "S.G#" or (number + column) % 2):
                    problem = f"{mark!r} does not belong here. Indent every second row by a space."
                    raise source.error(problem, number, column + 1)
        if drawing.count("S") != 1:
            raise source.error("a hive has one start. Mark it with S.")
        return Hive(drawing)


def hex_steps(state, maze):
    """The steps to the nearest goal if there were no walls."""
    hive = base_of(maze)  # under a transform, `maze` is a view and `state` is one of its states
    if not isinstance(hive, Hive):
        raise Unsuitable("hex-steps is for a hive. Choose another heuristic.")
    row, col = locate(maze, state)
    apart = [(abs(row - goal_row), abs(col - goal_col)) for goal_row, goal_col in hive.goals]
    return min((rows + max(cols - rows, 0) // 2 for rows, cols in apart), default=0)


class Flight(NamedTuple):
    state: object
    moves_since_rest: int


@frozen
class WithRests(Extended):
    every: int

    @property
    def start(self):
        return Flight(self.base.start, 0)

    def moves(self, flight):
        count = (flight.moves_since_rest + 1) % self.every
        for label, to, cost in self.base.moves(flight.state):
            yield label, Flight(to, count), cost if count else cost + 1


@frozen
class Resting:
    """After every few moves comes a rest, which costs 1."""

    rest_every: int = option(3, "Rest after this many moves.", least=1)

    def __call__(self, maze):
        return WithRests(maze, self.rest_every)
