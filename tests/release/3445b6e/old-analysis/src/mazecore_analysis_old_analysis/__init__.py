from collections import Counter

from attrs import frozen
from mazecore import Grid, Unsuitable


@frozen
class Report:
    """The answer. Its fields are the rows of the table, and the keys of the JSON."""

    dead_ends: int
    corridors: int
    junctions: int


@frozen
class OldAnalysis:
    """Count the dead ends, corridors and junctions.

    `maze plugins` shows this docstring. Replace it along with the question.
    """

    api_version = 1

    def __call__(self, maze: object) -> Report:
        if not isinstance(maze, Grid):
            raise Unsuitable("this analysis needs a grid. Give it another maze.")
        by_exits = Counter(len(maze.moves(position)) for position in maze.positions())
        return Report(
            dead_ends=by_exits[1],
            corridors=by_exits[2],
            junctions=sum(count for exits, count in by_exits.items() if exits > 2),
        )
