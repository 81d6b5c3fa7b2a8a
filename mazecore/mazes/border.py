"""The outer border of a maze, where a way in or out can be made."""

from __future__ import annotations

from cmath import phase
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mazecore.mazes.floors import Floors
from mazecore.mazes.mesh import Cell, Mesh


class _Edge(NamedTuple):
    """A side with no cell beyond it. Its cell is on its right."""

    cell: Cell
    side: int
    begin: complex
    end: complex


def outer_sides(mesh: Mesh) -> list[tuple[Cell, int]]:
    """Each cell and side on the outer border of each floor, clockwise. Holes are left out."""
    edges = list(_edges(mesh))
    leaving: dict[complex, list[_Edge]] = defaultdict(list)
    for edge in edges:
        leaving[edge.begin].append(edge)
    outer, done = [], set()
    for edge in edges:
        loop = []
        while edge not in done:
            done.add(edge)
            loop.append(edge)
            # Where two cells touch at a corner, the turn to the left keeps a hole closed.
            back = (edge.end - edge.begin).conjugate()
            edge = min(leaving[edge.end] or [edge], key=lambda e: phase((e.end - e.begin) * back))
        # The border of a hole runs anticlockwise, so its area comes out below 0.
        if sum((each.begin.conjugate() * each.end).imag for each in loop) > 0:
            outer += [(each.cell, each.side) for each in loop]
    return outer


def _edges(mesh: Mesh) -> Iterator[_Edge]:
    shape, cells = mesh.shape, dict.fromkeys([*mesh.states(), *mesh.solid])
    stairs = -2 if isinstance(shape, Floors) else None
    for cell in cells:
        beside = list(shape.neighbours(cell).values())[:stairs]
        if any(other not in cells for other in beside):
            corners = [complex(_whole(x), _whole(y)) for x, y, *_ in shape.outline(cell)]
            for side, end in enumerate([*corners[1:], corners[0]]):
                if beside[side] not in cells:
                    yield _Edge(cell, side, corners[side], end)


def _whole(coordinate: float) -> int:
    """In thousandths, so that two cells agree on a corner. The 0.1 avoids rounding a half."""
    return round(coordinate * 1000 + 0.1)
