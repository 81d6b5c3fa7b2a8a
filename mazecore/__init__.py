"""Solve mazes, and see how search works.

    >>> import mazecore
    >>> mazecore.solve(mazecore.Grid.from_text("S.#.G\\n#...#")).steps
    6

The public names are those listed here, those of `mazecore.testing` and `mazecore.experiments`, and
those of the `mazecore.kit` modules that the reference lists.
"""

import os
import sys

from mazecore.cells import to_cells, to_tiles
from mazecore.directions import DIRECTIONS, Diagonal, Direction, Position
from mazecore.distances import DistanceField, distance_field
from mazecore.errors import FormatError, MazeError, Note, PluginError, Unsuitable, UsageError, note
from mazecore.events import Event, Watcher
from mazecore.fringes import Priority, Queue, Stack
from mazecore.graph import Edge, Graph
from mazecore.grid import Grid
from mazecore.hooks import hookimpl
from mazecore.loading import load, loads
from mazecore.making import Analysis, Generator, analyze, generate
from mazecore.node import Node
from mazecore.options import option
from mazecore.origin import Backdrop, Origin
from mazecore.plugin import API_VERSION, Plugin
from mazecore.promises import Promises
from mazecore.protocols import Fringe, Informed, Maze, Move, Reversible, S, Search, View
from mazecore.registry import plugins, register, unregister
from mazecore.rendering import Renderer, Rendering, render
from mazecore.result import Result
from mazecore.saving import dumps, save
from mazecore.search import FringeSearch, GoalTest, Revisit, fringe_search
from mazecore.solving import Job, solve
from mazecore.source import Format, Source
from mazecore.turning import Pose, Turning

__version__ = "0.1.0"

__all__ = [
    "API_VERSION",
    "DIRECTIONS",
    "Analysis",
    "Backdrop",
    "Diagonal",
    "Direction",
    "DistanceField",
    "Edge",
    "Event",
    "Format",
    "FormatError",
    "Fringe",
    "FringeSearch",
    "Generator",
    "GoalTest",
    "Graph",
    "Grid",
    "Informed",
    "Job",
    "Maze",
    "MazeError",
    "Move",
    "Node",
    "Note",
    "Origin",
    "Plugin",
    "PluginError",
    "Pose",
    "Position",
    "Priority",
    "Promises",
    "Queue",
    "Renderer",
    "Rendering",
    "Result",
    "Reversible",
    "Revisit",
    "S",
    "Search",
    "Source",
    "Stack",
    "Turning",
    "Unsuitable",
    "UsageError",
    "View",
    "Watcher",
    "analyze",
    "distance_field",
    "dumps",
    "fringe_search",
    "generate",
    "hookimpl",
    "load",
    "loads",
    "note",
    "option",
    "plugins",
    "register",
    "render",
    "save",
    "solve",
    "to_cells",
    "to_tiles",
    "unregister",
]

# The wheel carries the standard plugins. A .pth file puts them on the path, but none is read
# after `pip install --target` or in a running notebook. They go last, so a separate copy wins.
_carried = os.path.join(os.path.dirname(__file__), "_standard")
if os.path.isdir(_carried) and _carried not in sys.path:
    sys.path.append(_carried)
