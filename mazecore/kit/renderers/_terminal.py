"""Drawing a grid in characters, plain or in colour."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, groupby, pairwise, permutations, product
from math import dist
from typing import TypeAlias

from mazecore import DIRECTIONS, Grid, Position
from mazecore.kit.renderers.scene import Scene
from mazecore.kit.renderers.theme import LIGHT, MARKS, Colour, Role, ink_on

Patch: TypeAlias = tuple[str, Colour]
"""Some characters, and the colour behind them."""

FILLS: dict[Role, Colour] = {
    "wall": LIGHT.wall,
    "floor": LIGHT.floor,
    "start": LIGHT.start,
    "goal": LIGHT.goal,
    "route": LIGHT.route,
    "current": LIGHT.current,
    "fringe": LIGHT.fringe,
    "visited": LIGHT.late,
}


class Drawing:
    """A grid with a search on it. Tiles take one or two columns; thin walls are `+---+`."""

    def __init__(
        self,
        grid: Grid,
        scene: Scene[Position] | None = None,
        path: Sequence[Position] = (),
        *,
        current: Position | None = None,
        colour: bool = False,
        narrow: bool = False,
    ) -> None:
        self.grid, self.scene, self.current, self.colour = grid, scene or Scene(), current, colour
        route = list(joined(path))
        self._route = set(route)
        self._links = {frozenset(pair) for pair in pairwise(route)} if grid.thin else set()
        self._dearest = max(compress(grid.costs, grid.floor), default=0) if grid.costs else 0
        # Two columns make a tile square in colour, and leave room for a cost beside the mark.
        self._tile = 2 if (colour or grid.costs) and not narrow else 1

    @property
    def width(self) -> int:
        """How many columns the whole grid takes."""
        return self.width_of(self.grid.cols)

    @property
    def height(self) -> int:
        """How many lines the whole grid takes."""
        return 2 * self.grid.rows + 1 if self.grid.thin else self.grid.rows

    def width_of(self, cols: int) -> int:
        """How many columns a window on so many of the grid's takes."""
        return 4 * cols + 1 if self.grid.thin else self._tile * cols

    def fitting(self, width: int, height: int) -> tuple[int, int]:
        """How many rows and columns of the grid fit in so many characters: at least one."""
        if self.grid.thin:
            return max((height - 1) // 2, 1), max((width - 1) // 4, 1)
        return max(height, 1), max(width // self._tile, 1)

    def lines(self, rows: range | None = None, cols: range | None = None) -> Iterator[str]:
        """The drawing, or a window on it."""
        rows, cols = rows or range(self.grid.rows), cols or range(self.grid.cols)
        for row in rows:
            if self.grid.thin:
                yield self._paint(self._posts(row, cols))
                yield self._paint(self._cells(row, cols))
            else:
                yield self._paint([self._patch((row, col), self._tile) for col in cols])
        if self.grid.thin:
            yield self._paint(self._posts(rows.stop, cols))

    def legend(self) -> str:
        """What the marks that can appear mean."""
        shown: dict[Role, object] = {
            "start": self.grid.has_start,
            "goal": self.grid.goals,
            "route": self._route,
            "current": self.current,
            "visited": self.scene.visited,
            "fringe": self.scene.fringe_size,
            "wall": not self.grid.thin or 0 in self.grid.floor,
        }
        keys = [
            f"{self.swatch(role)} {role}"
            + (" (darker is later)" if role == "visited" and self.colour else "")
            for role, present in shown.items()
            if present
        ]
        if self.grid.costs:
            keys.append("digits: entry cost (+ over 9, ~ not whole)")
        return "   ".join(keys)

    def swatch(self, role: Role) -> str:
        """A role's mark, for a legend."""
        return paint([(self._mark(role).ljust(1 + self.colour), FILLS[role])], self.colour)

    def role(self, position: Position) -> Role:
        """What a position is, as far as the picture goes."""
        if not self.grid.is_floor(position):
            return "wall"
        if position == self.current:
            return "current"
        if self.grid.has_start and position == self.grid.start:
            return "start"
        if self.grid.is_goal(position):
            return "goal"
        if position in self._route:
            return "route"
        if position in self.scene.visited:
            return "visited"
        return "fringe" if self.scene.is_waiting(position) else "floor"

    def fill(self, position: Position, role: Role) -> Colour:
        """The colour of a position that has this role."""
        fill = FILLS[role]
        if role == "visited":
            fill = LIGHT.visited(self.scene.visited[position], len(self.scene.visited))
        return LIGHT.tinted(fill, self.dearness(position)) if role in ("floor", "visited") else fill

    def dearness(self, position: Position) -> float:
        """How far a position's cost is from the cheapest, 0, to the dearest, 1."""
        span = self._dearest - self.grid.cheapest
        if span <= 0 or not self.grid.is_floor(position):
            return 0
        return (self.grid.cost(position) - self.grid.cheapest) / span

    def _mark(self, role: Role) -> str:
        return " " if self.colour and role == "wall" else MARKS[role]

    def _patch(self, position: Position, width: int) -> Patch:
        role = self.role(position)
        if role == "wall":
            return self._mark(role) * width, LIGHT.wall
        mark, cost = self._mark(role), self.grid.cost(position)
        digit = " " if cost == 1 else "+" if cost > 9 else "~" if cost % 1 else str(int(cost))
        text = (mark.strip() or digit) if width == 1 else (mark + digit).rjust(width)
        return text, self.fill(position, role) if self.colour else LIGHT.floor

    def _posts(self, row: int, cols: range) -> list[Patch]:
        patches = []
        for col in cols:
            patches += [("+", LIGHT.floor), self._between((row - 1, col), (row, col), "down")]
        return [*patches, ("+", LIGHT.floor)]

    def _cells(self, row: int, cols: range) -> list[Patch]:
        patches = []
        for col in cols:
            patches += [
                self._between((row, col - 1), (row, col), "right"),
                self._patch((row, col), 3),
            ]
        return [*patches, self._between((row, cols.stop - 1), (row, cols.stop), "right")]

    def _between(self, a: Position, b: Position, way: str) -> Patch:
        wall, back = ("---", "up") if way == "down" else ("|", "left")
        if not (self._can_go(a, way) or self._can_go(b, back)):
            return wall, LIGHT.floor
        if frozenset((a, b)) in self._links:
            return MARKS["route"].center(len(wall)), LIGHT.route
        if self.colour and a in self.scene.visited and b in self.scene.visited:
            return " " * len(wall), self.fill(b, "visited")
        return " " * len(wall), LIGHT.floor

    def _can_go(self, position: Position, way: str) -> bool:
        row, col = position
        grid = self.grid
        return grid.is_floor(position) and bool(
            grid.exits[row * grid.cols + col] & DIRECTIONS[way].bit
        )

    def _paint(self, patches: list[Patch]) -> str:
        return paint(patches, self.colour)


RESET = "\x1b[0m"
_CUBE = list(product((0, 95, 135, 175, 215, 255), repeat=3))  # the colours from 16 to 231


def paint(patches: list[Patch], colour: bool) -> str:
    """A line of patches, with or without their colours."""
    if not colour:
        return "".join(text for text, _ in patches)
    runs = groupby(patches, lambda patch: patch[1])
    return "".join(on(fill) + "".join(text for text, _ in run) for fill, run in runs) + RESET


@lru_cache(maxsize=4096)
def on(fill: Colour) -> str:
    """The escape code for readable text on this colour."""
    return f"\x1b[48;{colour_code(fill)};38;{colour_code(ink_on(fill))}m"


def colour_code(colour: Colour) -> str:
    """A colour as the terminal takes it: exactly, or as the nearest of the usual 256."""
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return "2;{};{};{}".format(*colour)
    if max(colour) - min(colour) < 16:
        return f"5;{232 + min(max((sum(colour) // 3 - 3) // 10, 0), 23)}"
    return f"5;{16 + _CUBE.index(_nearest_of_its_hue(colour))}"


def _nearest_of_its_hue(colour: Colour) -> tuple[int, ...]:
    """The very nearest would turn a ramp of blues lilac here and green there."""
    ranks = [(i, j) for i, j in permutations(range(3), 2) if colour[i] >= colour[j] + 6]
    alike = (other for other in _CUBE if all(other[i] > other[j] for i, j in ranks))
    return min(alike, key=lambda other: dist(colour, other))


def joined(path: Sequence[Position]) -> Iterator[Position]:
    """The path, with the positions that a long straight move passes over."""
    yield from path[:1]
    for (row, col), (to_row, to_col) in pairwise(path):
        count = max(abs(to_row - row), abs(to_col - col))
        for i in range(1, count + 1):
            yield round(row + (to_row - row) * i / count), round(col + (to_col - col) * i / count)
