"""Between a map's cells and the robot's coordinates, which are in metres."""

from __future__ import annotations

from math import cos, sin
from typing import Any

from attrs import frozen

from mazecore import Result

_DECIMALS = 9  # hides the rounding of floats: 3 * 0.05 is 0.15, and lies in the fourth cell


@frozen
class MapFrame:
    """Where a map lies. With no yaw, x grows to the right of the picture and y towards its top."""

    rows: int
    resolution: float
    """The side of a cell, in metres."""
    origin: tuple[float, float, float]
    """x and y of the picture's bottom left corner, and the yaw: radians anticlockwise about it."""

    def metres(self, position: tuple[float, float]) -> tuple[float, float]:
        """x and y of a cell's centre."""
        (row, col), (left, bottom, yaw) = position, self.origin
        across, up = (col + 0.5) * self.resolution, (self.rows - row - 0.5) * self.resolution
        x = left + across * cos(yaw) - up * sin(yaw)
        y = bottom + across * sin(yaw) + up * cos(yaw)
        return round(x, _DECIMALS) + 0.0, round(y, _DECIMALS) + 0.0  # adding 0.0 removes -0.0

    def in_cells(self, x: float, y: float) -> tuple[float, float]:
        """How many cells a point is to the right of the bottom left corner, and above it."""
        left, bottom, yaw = self.origin
        across = (x - left) * cos(yaw) + (y - bottom) * sin(yaw)
        up = (y - bottom) * cos(yaw) - (x - left) * sin(yaw)
        return round(across / self.resolution, _DECIMALS), round(up / self.resolution, _DECIMALS)

    def details(self, result: Result[Any]) -> dict[str, Any]:
        return {"metres": [list(self.metres(position)) for position in result.path]}
