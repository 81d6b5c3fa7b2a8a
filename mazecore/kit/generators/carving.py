"""What the generators of thin-walled mazes share: cells to join, and braiding."""

from __future__ import annotations

from random import Random

from attrs import frozen

from mazecore import Grid, option
from mazecore.kit.formats._thin_walls import DOWN, LEFT, RIGHT, UP
from mazecore.kit.generators.randomness import pick, shuffled

__all__ = ["Carver", "Carving"]


class Carving:
    """A maze in the making. At first every cell has all four of its walls.

    A cell is its number in reading order, `row * cols + col`. So the cell to its right is
    `cell + 1`, and the one below is `cell + cols`.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.cells = range(rows * cols)
        self._passages = bytearray(rows * cols)
        # With one column, the next cell is below and not to the right, so those entries come last.
        self._exit_by_step = {-1: LEFT, 1: RIGHT, -cols: UP, cols: DOWN}

    def row(self, row: int) -> range:
        """The cells of one row, from left to right."""
        return range(row * self.cols, (row + 1) * self.cols)

    def neighbours(self, cell: int) -> list[int]:
        """The cells next to this one, whether or not a wall is between."""
        row, col = divmod(cell, self.cols)
        found = []
        if col > 0:
            found.append(cell - 1)
        if col < self.cols - 1:
            found.append(cell + 1)
        if row > 0:
            found.append(cell - self.cols)
        if row < self.rows - 1:
            found.append(cell + self.cols)
        return found

    def fresh_neighbours(self, cell: int) -> list[int]:
        """The neighbours that still have all of their walls."""
        return [other for other in self.neighbours(cell) if not self._passages[other]]

    def openings(self, cell: int) -> int:
        """How many of its walls are gone: 0 for a fresh cell, 1 for a dead end."""
        return self._passages[cell].bit_count()

    def join(self, cell: int, neighbour: int) -> None:
        """Take away the wall between two cells."""
        self._passages[cell] |= self._exit_by_step[neighbour - cell]
        self._passages[neighbour] |= self._exit_by_step[cell - neighbour]

    def are_joined(self, cell: int, neighbour: int) -> bool:
        return bool(self._passages[cell] & self._exit_by_step[neighbour - cell])

    def grid(self) -> Grid:
        """The finished maze, to be solved from the top left to the bottom right."""
        goal = (self.rows - 1, self.cols - 1)
        return Grid(
            self.rows, self.cols, passages=self._passages, thin=True, start=(0, 0), goals=[goal]
        )


@frozen
class Carver:
    """A generator of thin-walled mazes. Subclass it and write `carve`."""

    braid: float = option(0.0, "Open this share of the dead ends, to make loops.", least=0, most=1)

    def carve(self, maze: Carving, random: Random) -> None:
        """Join cells until there is just one route between any two."""
        raise NotImplementedError(f"{type(self).__name__} needs a method carve(self, maze, random)")

    def __call__(self, rows: int, cols: int, random: Random, /) -> Grid:
        maze = Carving(rows, cols)
        self.carve(maze, random)
        if self.braid:
            _braid(maze, self.braid, random)
        return maze.grid()


def _braid(maze: Carving, share: float, random: Random) -> None:
    dead_ends = [cell for cell in maze.cells if maze.openings(cell) == 1]
    wanted = round(share * len(dead_ends))
    for cell in shuffled(dead_ends, random):
        if wanted <= 0:
            return
        walled_off = [other for other in maze.neighbours(cell) if not maze.are_joined(cell, other)]
        if walled_off and maze.openings(cell) == 1:
            neighbour = pick(walled_off, random)
            wanted -= 2 if maze.openings(neighbour) == 1 else 1  # one wall may end two dead ends
            maze.join(cell, neighbour)
