"""Finding room for text, so that it covers no other text and no point, and few lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from mazecore.kit.picture.shapes import XY, Box

_SQUARE = 32  # things are filed by the squares that they touch, so few need be compared


class Space:
    """What has been drawn so far."""

    def __init__(self) -> None:
        self.taken: list[Box] = []
        self._boxes: dict[tuple[int, int], list[Box]] = {}
        self._lines: dict[tuple[int, int], list[tuple[XY, object]]] = {}

    def take(self, box: Box) -> None:
        self.taken.append(box)
        for square in _squares(box):
            self._boxes.setdefault(square, []).append(box)

    def cross(self, stroke: Sequence[XY], owner: object) -> None:
        """Note a line, as a dot every few units."""
        for a, b in pairwise(stroke):
            count = int(abs(b - a) / 5) + 1
            for dot in (a + (b - a) * n / count for n in range(count)):
                square = int(dot.real // _SQUARE), int(dot.imag // _SQUARE)
                self._lines.setdefault(square, []).append((dot, owner))

    def find(self, choices: Iterable[Box], owner: object = None) -> Box | None:
        """Take the first free box that covers the least of any line but its owner's."""
        best: tuple[int, Box] | None = None
        for box in filter(self._is_free, choices):
            covered = self._covered(box, owner)
            if best is None or covered < best[0]:
                best = covered, box
            if not covered:
                break
        if best is None:
            return None
        self.take(best[1])
        return best[1]

    def _is_free(self, box: Box) -> bool:
        return not any(
            box.left < other.right
            and other.left < box.right
            and box.top < other.bottom
            and other.top < box.bottom
            for square in _squares(box)
            for other in self._boxes.get(square, ())
        )

    def _covered(self, box: Box, owner: object) -> int:
        return sum(
            box.left - 2 < dot.real < box.right + 2 and box.top - 2 < dot.imag < box.bottom + 2
            for square in _squares(box)
            for dot, whose in self._lines.get(square, ())
            if whose != owner
        )


def around(middle: XY, radius: float, width: float, height: float) -> Iterator[Box]:
    """Boxes that touch a point's square: at its sides, then at its corners."""
    for way in (-1j, 1, 1j, -1, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j):
        reach = complex(way.real * (radius + 1 + width / 2), way.imag * (radius + 1 + height / 2))
        if way.real and way.imag:  # nearer than the very corner, yet clear of a line that leaves
            reach -= way.real * max(radius - 5, 0)
        yield Box.around(middle + reach, width, height)


def along(stroke: Sequence[XY], width: float, height: float) -> Iterator[Box]:
    """Boxes on a line, from its middle outwards; then beside it."""
    spots = [part_way(stroke, share) for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)]
    yield from (Box.around(spot, width, height) for spot in spots)
    for spot in spots[:3]:
        yield from around(spot, 2, width, height)


def part_way(stroke: Sequence[XY], share: float) -> XY:
    left = share * sum(abs(b - a) for a, b in pairwise(stroke))
    for a, b in pairwise(stroke):
        if left < abs(b - a):
            return a + (b - a) * left / abs(b - a)
        left -= abs(b - a)
    return stroke[-1]


def _squares(box: Box) -> Iterable[tuple[int, int]]:
    return product(
        range(int(box.left // _SQUARE), int(box.right // _SQUARE) + 1),
        range(int(box.top // _SQUARE), int(box.bottom // _SQUARE) + 1),
    )
