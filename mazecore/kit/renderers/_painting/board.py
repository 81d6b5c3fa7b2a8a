"""A grid's floor, costs and walls, under whatever is drawn on it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazecore import DIRECTIONS, Grid
from mazecore.kit.messages import number
from mazecore.kit.renderers._painting import marks
from mazecore.kit.renderers._painting.fonts import text_width
from mazecore.kit.renderers._painting.shapes import XY, Box, Boxes, Polygons, Shape, Style, Tiles
from mazecore.kit.renderers._painting.timeline import FLOOR, WALL
from mazecore.kit.renderers.theme import blend

_LEVELS = 9  # of cost: with the codes of a stage, they fit a palette of 256
_LEAST_FOR_LINES = 4  # on smaller tiles, thin walls are pixels of the image
_LEAST_FOR_PATCHES = 14  # on smaller tiles, cost tints the whole tile
_SMALLEST_TEXT = 8


class Board:
    """A grid at the size that suits the room. `tile` is the side of one position."""

    def __init__(
        self, grid: Grid, style: Style, largest_tile: float = 48, patches: bool = True
    ) -> None:
        self._grid, self._style, self._theme = grid, style, style.theme
        self._floor = np.frombuffer(grid.floor, bool).reshape(grid.rows, grid.cols)
        self._exits = np.frombuffer(grid.exits, np.uint8).reshape(grid.rows, grid.cols)
        self._above, self._beside = self._closed("down", "up"), self._closed("right", "left")
        thin = self._above.any() or self._beside.any()

        fit = min(style.width / grid.cols, style.height / grid.rows)
        least = 2 if thin else 1  # a thin wall takes a pixel of its own
        self._pixels = max(round(min(fit, largest_tile) * style.density), least)
        self.tile = self._pixels / style.density
        if self._pixels == least and self.tile > fit * style.stretch:
            self.tile = fit * style.stretch
        self._walls_in_image = thin and self.tile < _LEAST_FOR_LINES
        self._edge = self.tile / self._pixels if self._walls_in_image else 0
        self.width = grid.cols * self.tile + self._edge
        self.height = grid.rows * self.tile + self._edge

        # An open map has no wall round it to show where it ends.
        grey = blend(self._theme.paper, self._theme.wall, 0.4)
        self._frame = Boxes("frame", grey, (Box(-1, -1, self.width + 2, self.height + 2),))
        self._dearest, self._levels = self._cost_levels()
        self._over: list[Shape] = [] if self._walls_in_image else [self._walls()]
        self._patched = patches and self.tile >= _LEAST_FOR_PATCHES
        if self._patched:
            self._over = [*self._patches(), *self._over, self._one_way_arrows()]
        shares = np.linspace(0, 1, _LEVELS)
        fills = (
            self._theme.tinted(c, share) for c in marks.colours(self._theme) for share in shares
        )
        self._palette = bytes(chain.from_iterable(fills))

    def at(self, row: float, col: float) -> XY:
        """The middle of a position."""
        return complex(col + 0.5, row + 0.5) * self.tile + self._edge * (0.5 + 0.5j)

    def shapes(self, codes: NDArray[np.uint8]) -> list[Shape]:
        """The grid, with each position in the colour of its code."""
        shown = np.where(self._floor, codes.reshape(self._floor.shape), np.uint8(WALL))
        levels = self._levels * (shown == FLOOR) if self._patched else self._levels
        shown = shown * np.uint8(_LEVELS) + levels
        image = Image.fromarray(self._with_walls(shown) if self._walls_in_image else shown)
        image.putpalette(self._palette)
        return [self._frame, Tiles(image, self.width, self.height), *self._over]

    def keys(self, roles: Collection[str] = ()) -> list[marks.Key]:
        """What the legend must say of costs, in a picture that shows these roles."""
        cheapest, theme = self._grid.cheapest, self._theme
        if self._dearest == cheapest:
            return []
        grounds = {f"cost {number(cheapest)} to {number(self._dearest)}": theme.floor}
        if "visited" in roles and not self._patched:
            grounds["the same, visited"] = theme.visited(1, 3)
        return [
            marks.swatches(meaning, theme, [theme.tinted(fill, n / 3) for n in range(4)])
            for meaning, fill in grounds.items()
        ]

    def _can_go(self, way: str) -> NDArray[np.bool_]:
        return self._exits & DIRECTIONS[way].bit > 0

    def _closed(self, way: str, back: str) -> NDArray[np.bool_]:
        """Where thin walls are: for each row (or column) the line before it, then the last line."""
        floor, out, home = self._floor, self._can_go(way), self._can_go(back)
        if way == "right":
            floor, out, home = floor.T, out.T, home.T
        inner = floor[:-1] & floor[1:] & ~out[:-1] & ~home[1:]
        return np.pad(inner, ((1, 1), (0, 0)), constant_values=self._grid.thin)

    def _walls(self) -> Boxes:
        density, tile = self._style.density, self.tile
        pixels = max(round(min(tile / 8, 4) * density), 1)
        thick, before = pixels / density, pixels // 2 / density
        boxes = [
            Box(first * tile - before, line * tile - before, length * tile + thick, thick)
            for line, first, length in _runs(self._above)
        ] + [
            Box(line * tile - before, first * tile - before, thick, length * tile + thick)
            for line, first, length in _runs(self._beside)
        ]
        return Boxes("wall", self._theme.wall, tuple(boxes))

    def _with_walls(self, cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Each cell as a square of pixels, whose first row and column may be wall."""
        side = self._pixels
        pixels = np.pad(cells.repeat(side, 0).repeat(side, 1), (0, 1), "edge")
        for view, closed in ((pixels, self._above), (pixels.T, self._beside)):
            along = closed.repeat(side, 1)
            view[::side, :-1][along] = view[::side, 1:][along] = WALL * _LEVELS
        return pixels

    def _one_way_arrows(self) -> Polygons:
        arrows = []
        for name, back in (("left", "right"), ("right", "left"), ("up", "down"), ("down", "up")):
            way = DIRECTIONS[name]
            returns = np.roll(self._can_go(back), (-way.rows, -way.cols), (0, 1))
            heading = complex(way.cols, way.rows) * self.tile
            for row, col in np.argwhere(self._can_go(name) & ~returns).tolist():
                tip = self.at(row, col) + heading * 0.68
                arrows.append(marks.arrowhead(tip, heading, self.tile * 0.36))
        return Polygons("one-way", self._theme.wall, tuple(arrows))

    def _cost_levels(self) -> tuple[float, NDArray[np.uint8]]:
        """The greatest cost, and each position's level: 0 only for the cheapest."""
        grid, levels = self._grid, np.zeros(self._floor.shape, np.uint8)
        if grid.costs is None or not self._floor.any():
            return grid.cheapest, levels
        costs = np.asarray(grid.costs).reshape(levels.shape)[self._floor].astype(float)
        if (dearest := float(costs.max())) > grid.cheapest:
            shares = (costs - grid.cheapest) / (dearest - grid.cheapest)
            levels[self._floor] = np.ceil(shares * (_LEVELS - 1))
        return dearest, levels

    def _patches(self) -> Iterator[Shape]:
        """A brown patch with its cost on each dear tile. The search's colour shows around it."""
        theme, density = self._theme, self._style.density
        side = self.tile - 2 * round(self.tile * 0.17 * density) / density
        for level in range(1, _LEVELS):
            fill = theme.tinted(theme.floor, level / (_LEVELS - 1))
            places = [(row, col) for row, col in np.argwhere(self._levels == level).tolist()]
            yield Boxes("cost", fill, tuple(Box.around(self.at(*p), side, side) for p in places))
            for place in places:
                text = number(self._grid.cost(place))
                size = min(side * 0.7, 14, side / text_width(text, 1))
                if size >= _SMALLEST_TEXT:
                    yield from marks.letter("cost", text, self.at(*place), size, fill)


def _runs(lines: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """Each unbroken run of True: its line, its first index and its length."""
    changes = np.argwhere(np.diff(lines, prepend=False, append=False)).tolist()
    for (line, first), (_, stop) in zip(changes[::2], changes[1::2], strict=True):
        yield line, first, stop - first
