from attrs import frozen

from mazecore.kit.shapes.hexagons import Hexagons


@frozen
class Hex(Hexagons):
    """Hexagons in rows and columns, like a honeycomb. Each has six neighbours."""

    # Engines trust these only on the class itself, since a subclass may move the cells.
    repeats = True
    axes = Hexagons.axes
