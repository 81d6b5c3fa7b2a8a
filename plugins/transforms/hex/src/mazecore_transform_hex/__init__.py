from typing import Any

from attrs import frozen

from mazecore import Grid, Mesh, Unsuitable, option
from mazecore.kit.shapes.hexagons import Layout, hex_map


@frozen
class Hex:
    """Read the tiles of a grid as hexagons, as in a game's hex map. Walls and costs stay."""

    layout: Layout = option("odd-r", "Which rows (r) or columns (q) are shifted by half a cell.")

    def __call__(self, maze: Any) -> Mesh:
        if not isinstance(maze, Grid):
            raise Unsuitable(
                f"hex needs a grid of tiles, not a {type(maze).__name__}. "
                "Put it before any other transform."
            )
        return hex_map(maze, layout=self.layout)
