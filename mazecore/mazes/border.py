"""The outer border of a maze, where a way in or out can be made."""

from __future__ import annotations

from mazecore.mazes.floors import Floors
from mazecore.mazes.mesh import Cell, Mesh


def outer_sides(mesh: Mesh) -> list[tuple[Cell, int]]:
    """Each cell and side on the outer border of each floor, clockwise. Holes are left out."""
    shape, cells = mesh.shape, dict.fromkeys([*mesh.states(), *mesh.solid])
    open_to = {}
    for cell in cells:
        beside = list(shape.neighbours(cell).values())
        beside = beside[:-2] if isinstance(shape, Floors) else beside
        if any(other not in cells for other in beside):
            for side in range(len(shape.outline(cell))):
                if beside[side] not in cells:
                    open_to[cell, side] = True

    def following(cell: Cell, side: int) -> tuple[Cell, int]:
        """The next side of the border: turn round the corner until no cell is beyond."""
        seen = set()
        while (cell, side) not in seen:
            seen.add((cell, side))
            side = (side + 1) % len(shape.outline(cell))
            beyond = list(shape.neighbours(cell).values())[side]
            if beyond is None or beyond not in cells:
                break
            cell, side = beyond, list(shape.neighbours(beyond).values()).index(cell)
        return cell, side

    outer = []
    for here in list(open_to):
        loop, area = [], 0.0
        while open_to.get(here):
            open_to[here] = False
            loop.append(here)
            corners = shape.outline(here[0])
            (x, y, *_), (to_x, to_y, *_) = corners[here[1]], corners[(here[1] + 1) % len(corners)]
            area += x * to_y - to_x * y
            here = following(*here)
        if area > 0:  # the border of a hole runs anticlockwise, so its area is below 0
            outer += loop
    return outer
