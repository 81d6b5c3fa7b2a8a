"""Cutting an outline from a tiling."""

from __future__ import annotations

from collections import deque
from typing import Any

from attrs import frozen

from mazecore.errors import UsageError, note
from mazecore.mazes.mesh import Shape, centre_of
from mazecore.mazes.tiling import Tiling

_WIDE = 1.5  # an outline so much wider than high is solved from left to right
_FEWEST_CELLS = 600  # cells that are not squares need about so many to show an outline
_ENOUGH_ROWS = 24


@frozen(eq=False)
class Mask:
    """The outline of a maze."""

    name: str
    inside: Any
    """A NumPy table of booleans."""
    rows: int
    """How many rows of square cells suit it."""
    is_word: bool = False

    def size(self, shape: Shape, rows: int | None, cols: int | None) -> tuple[int, int]:
        """Rows and columns of this shape that keep the proportions, where they are not given."""
        height, width = self.inside.shape
        usual = self.rows
        if not getattr(shape, "is_grid", False):
            usual = max(usual, min(round((_FEWEST_CELLS * height / width) ** 0.5), _ENOUGH_ROWS))
        if not getattr(shape, "has_cols", True):
            return rows or round(usual * abs(complex(width, height)) / height / 2) + 1, 1
        left, top, right, bottom = _bounds([centre_of(shape, c) for c in shape.cells(24, 24)])
        cols_per_row = width / height * (bottom - top) / (right - left)
        rows = rows or (max(1, round(cols / cols_per_row)) if cols else usual)
        return rows, cols or max(1, round(rows * cols_per_row))

    def cut(self, tiling: Tiling) -> Tiling:
        """The cells whose centres are inside, and as few others as join them into one piece."""
        from scipy.ndimage import label

        labels, count = label(self.inside, [[1] * 3] * 3)
        under = self._under_cells(labels, tiling)
        kept = [n for n, piece in enumerate(under) if piece]
        if len(kept) < 2:
            raise UsageError(
                f"{self.name} covers {'only one' if kept else 'no'} cell at this size. "
                "Give more --rows, or draw a thicker outline."
            )
        if lost := count - len(set(under) - {0}):
            note(
                f"{self.name}: left out {lost:,} of its {count:,} pieces, each thinner than a "
                "cell. Give more --rows to keep them."
            )
        cut = Tiling(tiling.shape, (tiling.cells[n] for n in kept))
        if len(cut.pieces) > 1:
            bridges = _bridges(tiling, [[kept[n] for n in piece] for piece in cut.pieces])
            note(
                f"{self.name}: joined {len(cut.pieces):,} separate pieces with bridges, "
                f"which add {len(bridges):,} to its {len(kept):,} cells."
            )
            cut = Tiling(tiling.shape, (tiling.cells[n] for n in sorted({*kept, *bridges})))
        height, width = self.inside.shape
        cut.ends = cut.extremes(across=self.is_word or width > _WIDE * height)
        return cut

    def _under_cells(self, table: Any, tiling: Tiling) -> list[int]:
        """The value under each cell's centre, when the table is laid over the tiling."""
        import numpy

        centres = [centre_of(tiling.shape, cell) for cell in tiling.cells]
        left, top, right, bottom = _bounds(centres)
        size = numpy.array(table.shape[::-1])
        span = numpy.array([right - left, bottom - top])
        if not getattr(tiling.shape, "has_cols", True):  # it is round, and the corners must fit
            span = size * span.min() / numpy.hypot(*size)
        middle = (left + right) / 2, (top + bottom) / 2
        pixels = numpy.floor(((numpy.array(centres) - middle) / span + 0.5) * size).astype(int)
        x, y = (pixels.clip(-1, size) + 1).T
        values: list[int] = numpy.pad(table, 1)[y, x].tolist()
        return values


def _bounds(centres: list[tuple[float, float]]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of cells that are 1 wide."""
    xs, ys = zip(*centres, strict=True)
    return min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5


def _bridges(tiling: Tiling, pieces: list[list[int]]) -> set[int]:
    """Cells that join the pieces: a minimum spanning tree of the gaps between them.

    Every piece grows breadth first. Where two meet, the ways back to both make a bridge.
    """
    from scipy.cluster.hierarchy import DisjointSet

    owner = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    steps, came_from = dict.fromkeys(owner, 0), {}
    waiting, meetings = deque(owner), []
    while waiting:
        cell = waiting.popleft()
        for other in tiling.neighbours[cell]:
            if other not in owner:
                owner[other], steps[other], came_from[other] = owner[cell], steps[cell] + 1, cell
                waiting.append(other)
            elif owner[other] != owner[cell]:
                meetings.append((steps[cell] + steps[other], cell, other))
    joined, bridges = DisjointSet(range(len(pieces))), set()
    for _, a, b in sorted(meetings):
        if joined.merge(owner[a], owner[b]):
            for cell in (a, b):
                while cell in came_from:
                    bridges.add(cell)
                    cell = came_from[cell]
    return bridges
