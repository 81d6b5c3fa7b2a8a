from typing import Any

from attrs import frozen

from mazecore.kit.transforms._linked_grid import linked


@frozen
class Wrap:
    """Leave a grid by one edge, and enter it by the opposite one, wherever both are open."""

    def __call__(self, maze: Any) -> Any:
        return linked(maze, "wrap", wraps=True)
