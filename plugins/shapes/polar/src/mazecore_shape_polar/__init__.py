from collections.abc import Iterable
from functools import cache
from math import cos, sin, tau

from attrs import frozen

from mazecore import Cell

WIDEST = 1.6  # a ring has twice the cells of the one inside it, if they would be wider than this


@frozen
class Polar:
    """Rings round one middle cell. --rows is the number of rings, the middle included.

    A cell is its ring, from 0 in the middle, and its place clockwise from the top.
    """

    has_cols = False

    def cells(self, rows: int, cols: int) -> Iterable[Cell]:
        return ((ring, place) for ring in range(rows) for place in range(_count(ring)))

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        ring, place = cell
        if ring == 0:
            return {f"out-{n + 1}": (1, n) for n in range(_count(1))}
        count = _count(ring)
        clockwise, anticlockwise = (ring, (place + 1) % count), (ring, (place - 1) % count)
        inner = ring - 1, place * _count(ring - 1) // count
        if _count(ring + 1) == count:
            out = ring + 1, place
            return {"out": out, "clockwise": clockwise, "in": inner, "anticlockwise": anticlockwise}
        return {
            "out-1": (ring + 1, 2 * place),
            "out-2": (ring + 1, 2 * place + 1),
            "clockwise": clockwise,
            "in": inner,
            "anticlockwise": anticlockwise,
        }

    def outline(self, cell: Cell) -> list[tuple[float, float] | tuple[float, float, float]]:
        ring, place = cell
        angle, outward = tau / _count(ring), _count(ring + 1) // _count(ring)
        first, last, part = place * angle, (place + 1) * angle, angle / outward
        outer = [(*_point(ring + 1, first + n * part), part) for n in range(outward)]
        if ring == 0:
            return [*outer]
        return [*outer, _point(ring + 1, last), (*_point(ring, last), -angle), _point(ring, first)]

    def centre(self, cell: Cell) -> tuple[float, float]:
        ring, place = cell
        return _point(ring + 0.5, (place + 0.5) * tau / _count(ring)) if ring else (0, 0)


@cache
def _count(ring: int) -> int:
    """How many cells a ring has."""
    count = 6 if ring else 1
    while ring and tau * (ring + 0.5) / count > WIDEST:
        count *= 2
    return count


def _point(radius: float, angle: float) -> tuple[float, float]:
    return radius * sin(angle), -radius * cos(angle)
