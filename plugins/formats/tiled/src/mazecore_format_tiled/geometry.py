"""Where tiles and objects lie, in the pixels that Tiled gives for objects."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, product
from math import cos, radians, sin, tau
from typing import Any, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from mazecore import Cell, Position, Shape
from mazecore.kit.shapes.hexagons import Hexagons
from mazecore_format_tiled.document import Entry

Point: TypeAlias = tuple[float, float]

_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")
_STRAIGHT = [(0, -1), (0, 1), (-1, 0), (1, 0)]  # in the order of a grid's bits
_ELLIPSE_CORNERS = 32


@frozen
class Diamonds:
    """The tiles of a staggered isometric map. Each touches four, none in its own row or column."""

    hexagons: Hexagons
    """They are staggered as these are."""

    def cells(self, rows: int, cols: int) -> Iterable[Cell]:
        return product(range(rows), range(cols))

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        around = self.hexagons.neighbours(cell)
        return {name: around[name] for name in ("up-right", "down-right", "down-left", "up-left")}

    def outline(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x, y - 0.5), (x + 1, y), (x, y + 0.5), (x - 1, y)]

    def centre(self, cell: Cell) -> Point:
        (row, col), (x, y) = cell, self.hexagons.centre(cell)
        return (2 * x, row / 2) if self.hexagons.layout[-1] == "r" else (col, y)

    def distance(self, a: Cell, b: Cell) -> float:
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        return max(abs(ax - bx), 2 * abs(ay - by))


class Geometry:
    """A map's layout. Rows and columns here are Tiled's y and x, which may be negative."""

    def __init__(self, root: Entry) -> None:
        self.orientation = _choice(root, "orientation", *_ORIENTATIONS)
        self._width, self._height = (root.whole(f"tile{n}", least=1) for n in ("width", "height"))
        self._axis, self._even, self._side = "", False, 0
        if self.orientation in ("staggered", "hexagonal"):
            self._axis = _choice(root, "staggeraxis", "y", "x")
            self._even = _choice(root, "staggerindex", "odd", "even") == "even"
            self._width, self._height = max(self._width & ~1, 2), max(self._height & ~1, 2)
        if self.orientation == "hexagonal":
            self._side = root.whole("hexsidelength", 0, least=0)
        # Objects on an isometric map are placed along its two axes, on tiles that are square.
        self._size = (
            self._height if self.orientation == "isometric" else self._width,
            self._height,
        )
        across, down = self._size
        self._pitch = (
            (across - self._side) // 2 + self._side if self._axis == "x" else across,
            (down - self._side) // 2 + self._side if self._axis == "y" else down,
        )

    def shape(self, top: int = 0, left: int = 0) -> Shape | None:
        """The shape of a maze whose first cell is this one. None for a grid of squares."""
        if not self._axis:
            return None
        even = self._even != (top if self._axis == "y" else left) % 2
        layout: Any = ("even" if even else "odd") + ("-r" if self._axis == "y" else "-q")
        return Hexagons(layout) if self.orientation == "hexagonal" else Diamonds(Hexagons(layout))

    def centre(self, row: Any, col: Any) -> tuple[Any, Any]:
        """x and y of a tile, or of arrays of tiles."""
        (across, down), (step_x, step_y) = self._size, self._pitch
        x, y = col * step_x + across / 2, row * step_y + down / 2
        if self._axis == "y":
            return x + (row + self._even) % 2 * across / 2, y
        return x, y + (col + self._even) % 2 * down / 2 if self._axis else y

    def steps(self) -> list[Point]:
        """From a tile's centre to that of each neighbour, in the order of the moves' bits."""
        shape = self.shape()
        around = filter(None, shape.neighbours((0, 0)).values()) if shape else _STRAIGHT
        x, y = self.centre(0, 0)
        return [(to_x - x, to_y - y) for to_x, to_y in (self.centre(*cell) for cell in around)]

    def tile_at(self, point: Point) -> Position:
        (x, y), (step_x, step_y) = point, self._pitch
        row, col = int(y // step_y), int(x // step_x)
        if not self._axis:
            return row, col

        def distance(tile: Position) -> float:
            to_x, to_y = self.centre(*tile)
            if self.orientation == "staggered":
                return float(abs(to_x - x) / self._width + abs(to_y - y) / self._height)
            return float(np.hypot(to_x - x, to_y - y))

        return min(product(range(row - 1, row + 2), range(col - 1, col + 2)), key=distance)

    def outline(self, thing: Entry, offset: Point, alignment: str | None) -> list[Point]:
        """An object's corners. `alignment` is that of its tile, if it shows one."""
        width, height = thing.number("width", 0), thing.number("height", 0)
        left = top = 0.0
        if alignment is not None:
            width, height = width or self._width, height or self._height
            left, top = self._corner(alignment, width, height)
            if self.orientation == "isometric":  # it stands upright, on the tile at its foot
                x, y = self._from_screen(left + width / 2, top + height - self._height / 2)
                width = height = self._height
                left, top = x - width / 2, y - height / 2
        if listed := thing.entries("polygon") or thing.entries("polyline"):
            points = [(point.number("x"), point.number("y")) for point in listed]
        elif thing.values.get("ellipse"):
            turns = (tau * n / _ELLIPSE_CORNERS for n in range(_ELLIPSE_CORNERS))
            points = [((1 + cos(turn)) * width / 2, (1 + sin(turn)) * height / 2) for turn in turns]
        else:
            right, bottom = left + width, top + height
            points = [(left, top), (right, top), (right, bottom), (left, bottom)]
        turn = radians(thing.number("rotation", 0))
        if turn:  # about its x and y, as seen on the screen
            on_screen = (self._to_screen(*point) for point in points)
            points = [
                self._from_screen(x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn))
                for x, y in on_screen
            ]
        x, y = np.add((thing.number("x", 0), thing.number("y", 0)), self._from_screen(*offset))
        return [(float(x + across), float(y + down)) for across, down in points]

    def _corner(self, alignment: str, width: float, height: float) -> Point:
        """From an object's x and y to the top left of the tile that it shows."""
        if alignment == "unspecified":
            alignment = "bottom" if self.orientation == "isometric" else "bottomleft"
        across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        return -across * width, -down * height

    def _to_screen(self, x: float, y: float) -> Point:
        if self.orientation != "isometric":
            return x, y
        return (x - y) * self._width / self._height / 2, (x + y) / 2

    def _from_screen(self, x: float, y: float) -> Point:
        if self.orientation != "isometric":
            return x, y
        return y + x * self._height / self._width, y - x * self._height / self._width


def crossings(
    xs: NDArray[Any], ys: NDArray[Any], step: Point, corners: list[Point]
) -> NDArray[np.int64]:
    """For each point, how many sides of the line through the corners a step from it crosses."""
    count = np.zeros(np.broadcast(xs, ys).shape, np.int64)
    dx, dy = step
    xs, ys = xs + 1e-6, ys + 1.7e-6  # so that none is exactly on a line, and both ways agree
    for (ax, ay), (bx, by) in pairwise(corners):
        to_a, to_b = dx * (ay - ys) - dy * (ax - xs), dx * (by - ys) - dy * (bx - xs)
        before = (bx - ax) * (ys - ay) - (by - ay) * (xs - ax)
        after = before + (bx - ax) * dy - (by - ay) * dx
        count += ((to_a > 0) != (to_b > 0)) & ((before > 0) != (after > 0))
    return count


def _choice(root: Entry, name: str, *choices: str) -> str:
    if (value := root.text(name, choices[0])) not in choices:
        raise root.error(f'{name} is "{value:.40}". These can be read: {", ".join(choices)}.')
    return value
