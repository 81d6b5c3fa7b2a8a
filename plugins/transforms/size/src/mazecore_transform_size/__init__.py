from typing import Any

from attrs import frozen

from mazecore import UsageError, option
from mazecore.kit.transforms.views import change_grid


@frozen
class Size:
    """Give the agent a body: a square of tiles, or a disc. It stands only where that fits.

    What comes out is a plain grid with thicker walls, so every solver and engine works on it.
    Lengths are in tiles, or in metres on a robot's map.
    """

    size: int = option(
        1, "A square agent so many tiles wide, placed by its top left tile.", least=1
    )
    radius: float = option(0.0, "A round agent: in tiles, or in metres on a robot's map.", least=0)
    keep_away: float = option(
        0.0, "Keep this much further from walls, where there is room.", least=0
    )

    implied_by = ("size", "radius", "keep_away")
    applies_first = True

    def __call__(self, maze: Any) -> Any:
        from mazecore_transform_size.body import with_body

        if self.size > 1 and self.radius:
            raise UsageError("an agent is square or round. Leave out --size or --radius.")
        return change_grid(
            maze, lambda grid: with_body(grid, self.size, self.radius, self.keep_away), "size"
        )


@frozen
class Smooth:
    """Reduce a route on a grid to a few waypoints, whose straight lines keep the agent's radius."""

    smooth: bool = option(True, "Reduce the route to a few waypoints, joined by straight lines.")

    implied_by = ("smooth",)
    applies_first = True

    def __call__(self, maze: Any) -> Any:
        from mazecore_transform_size.frame import smoothed

        return change_grid(maze, smoothed, "smooth") if self.smooth else maze
