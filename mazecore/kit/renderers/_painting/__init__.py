"""Pictures of searches and of figures, described once and then written as SVG, PDF or pixels.

    show, timeline                 a search, recorded compactly, and its whole pictures
    on_cells, on_graph, on_tree    one moment of it, on a grid or a mesh, a graph, or its tree
    annotations, rulers            the numbers, arrows and coordinates of a lecture's picture
    board, mesh_board, photo       the ground: a grid, a mesh, or the picture a maze was read from
    floor_plan, costs              where a mesh's cells and walls lie; how costs are shown
    network, strokes, labels       points and links, and text that does not collide
    marks, page                    start, goal and route; panels with a legend and a caption
    shapes, arcs, fonts            the description of a picture
    vector, pdf, raster            a picture as SVG, as PDF, and as pixels

Most modules need NumPy and Pillow, and are imported late.
"""

from mazecore.kit.renderers._painting.painter import Painter
from mazecore.kit.renderers._painting.shapes import Picture

__all__ = ["Painter", "Picture"]
