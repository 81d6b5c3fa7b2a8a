"""Pictures of searches and of figures, described once and then written as SVG or as pixels.

    timeline   what a search did, recorded compactly      shapes   the description of a picture
    board      a grid's walls, costs and shading          vector   a picture as SVG
    photo      the same on the picture it was read from   raster   a picture as a Pillow image
    network    points and links, with labels              fonts    the size and look of text
    searches   a search on any of these                   marks    start, goal, route, legend
    page       pictures side by side, with a caption      labels   text that does not collide

Only the names below are public. Most modules need NumPy and Pillow, and are imported late.
"""

from mazecore.kit.renderers._painting.painter import Painter
from mazecore.kit.renderers._painting.shapes import Picture

__all__ = ["Painter", "Picture"]
