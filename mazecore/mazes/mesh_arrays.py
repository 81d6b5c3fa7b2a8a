"""A mesh's moves and axes as arrays, worked out from a few sample cells of a shape that repeats.

Such a shape looks the same from every second row, column and floor. So the cells fall into classes
by which of their numbers are odd, and one cell of each class speaks for the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from mazecore.mazes.mesh import Mesh

_MOST_SIDES = 62  # the bits of passages must fit in an int64
_MOST_AXES = 4


def shape_has(shape: object, name: str) -> bool:
    """A subclass may have changed what `repeats` or `axes` describes, so neither is inherited."""
    return name in vars(type(shape)) and bool(getattr(shape, name, None))


def arrays_of_mesh(mesh: Mesh) -> tuple[Callable[[Any], int], Any, Any, Any, list[str]] | None:
    """`number`; each move's source, target and code; and each code's label. Or None, if the mesh
    has to be gone through cell by cell.
    """
    import numpy

    if not (shape_has(mesh.shape, "repeats") and mesh.passages):
        return None
    cells, passages = _cells(mesh), mesh.passages
    classes = [(members, cell, mesh.shape.neighbours(cell)) for members, cell in _classes(cells)]
    width = max(len(sides) for *_, sides in classes)
    steps = [numpy.subtract(to, cell) for _, cell, sides in classes for to in sides.values() if to]
    margin = numpy.abs(steps).max(axis=0) if steps else 0
    low = cells.min(axis=1) - margin
    extent = cells.max(axis=1) + margin - low + 1
    if width > _MOST_SIDES or extent.prod(dtype=float) > 64 * len(passages) + 4096:
        return None
    # A box round the cells has each cell's number at its place, and -1 where there is no cell.
    strides = numpy.append(extent[:0:-1].cumprod()[::-1], 1)
    places = strides @ (cells - low[:, None])
    box = numpy.full(extent.prod(), -1, "int32")
    box[places] = numpy.arange(len(places))
    bits = numpy.fromiter(passages.values(), "int64", len(places))
    targets = numpy.full((len(places), width), -1, "int32")
    first_codes, names = numpy.zeros(len(places), "int32"), list[str]()
    for members, cell, sides in classes:
        first_codes[members], here, open_sides = len(names), places[members], bits[members]
        names += sides
        for side, to in enumerate(sides.values()):
            if to:
                beyond = box.take(here + strides @ numpy.subtract(to, cell))
                targets[members, side] = numpy.where(open_sides >> side & 1, beyond, -1)
    moves = numpy.flatnonzero(targets >= 0)
    sources, which = divmod(moves.astype("int32"), width)

    def number(cell: Any) -> int:
        if cell not in passages:
            raise KeyError(cell)
        return int(box[int(strides @ (cell - low))])

    return number, sources, targets.take(moves), first_codes.take(sources) + which, names


def axes_of(mesh: Mesh) -> Any:
    """For each cell, the shape's `axes`, filled up to four with zeros. None if it has none."""
    import numpy

    shape: Any = mesh.shape
    if not shape_has(shape, "axes") or (count := len(shape.axes(mesh.start))) > _MOST_AXES:
        return None
    if "axes" not in mesh._cache:
        table = numpy.zeros((len(mesh.passages), _MOST_AXES))
        if shape_has(shape, "repeats"):
            cells = _cells(mesh)
            for members, cell in _classes(cells):
                here = numpy.array(shape.axes(cell), float)
                further = (2 * numpy.eye(len(cell), dtype=int) + cell).tolist()
                slopes = numpy.array([shape.axes(tuple(each)) - here for each in further]) / 2
                table[members, :count] = here + (cells[:, members].T - cell) @ slopes
        else:
            table[:, :count] = list(map(shape.axes, mesh.passages))
        mesh._cache["axes"] = table
    return mesh._cache["axes"]


def _cells(mesh: Mesh) -> Any:
    """A row for each of a cell's numbers, and a column for each cell."""
    import numpy

    if "cells" not in mesh._cache:
        numbers = numpy.fromiter(chain.from_iterable(mesh.passages), "int64")
        mesh._cache["cells"] = numbers.reshape(len(mesh.passages), -1).T.copy()
    return mesh._cache["cells"]


def _classes(cells: Any) -> Iterator[tuple[Any, tuple[int, ...]]]:
    """The members of each class, and one of its cells."""
    odd: Any = sum((numbers & 1) << place for place, numbers in enumerate(cells))
    for pattern in range(1 << len(cells)):
        if len(members := (odd == pattern).nonzero()[0]):
            yield members, tuple(cells[:, members[0]].tolist())
