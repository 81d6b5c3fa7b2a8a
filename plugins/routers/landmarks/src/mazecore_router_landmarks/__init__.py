from collections.abc import Mapping
from typing import Any

from attrs import frozen

from mazecore import numbered, option


@frozen
class Landmarks:
    """A* with an estimate from the costs to and from 16 far states. For any finite maze.

    It suits terrain, and is quick to prepare even in the plain install: SciPy runs Dijkstra 17
    times, or 34 if a move and its opposite may differ.
    """

    engine: str | None = option(None, "Insist on this engine; python keeps to Python.")

    version = 1
    library = "mazecore_router_landmarks.index"

    @staticmethod
    def suits(maze: object) -> int:
        return 1

    def prepare(self, maze: Any) -> Mapping[str, Any]:
        from mazecore_router_landmarks.table import prepare

        numbering = numbered(maze)
        return prepare(numbering.offsets, numbering.targets, numbering.costs)

    def open(self, maze: Any, arrays: Mapping[str, Any]) -> Any:
        from mazecore_router_landmarks.index import Index

        return Index(maze, arrays, self.engine)
