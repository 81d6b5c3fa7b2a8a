"""What a grid remembers of its agent: the true walls, the radius, and whether to smooth."""

from __future__ import annotations

from typing import Any

from attrs import evolve, frozen

from mazecore import Grid, Position, Result


@frozen
class Body:
    walls: Grid
    """The grid as it was given."""
    floor: bytes
    """Where the agent fits. If the grid's floor is no longer this, it has been changed since."""
    size: int
    radius: float
    """In tiles."""


@frozen
class AgentFrame:
    """Stands in for the frame that the grid had, and has all of its members."""

    inner: Any
    body: Body | None = None
    smooths: bool = False

    def __getattr__(self, name: str) -> Any:
        if name == "finish" and self.smooths:
            return self._finish
        if name.startswith("_") or name in ("inner", "for_cells"):
            raise AttributeError(name)
        return getattr(self.inner, name)

    def drawn(self, grid: Grid) -> Grid:
        """The true walls, and not the thicker ones that are searched."""
        if self.body is None or self.body.floor != grid.floor:
            return grid
        start = grid.start if grid.has_start else None
        return self.body.walls.replace(start=start, goals=grid.goals, diagonal=grid.diagonal)

    def details(self, result: Result[Position]) -> dict[str, Any]:
        found = self.inner.details(result) if hasattr(self.inner, "details") else {}
        return {**found, "waypoints": result.path} if self.smooths else found

    def _finish(self, result: Result[Position]) -> Result[Position]:
        from mazecore_transform_size.waypoints import as_waypoints

        grid, body = result.maze, self.body
        assert isinstance(grid, Grid)
        if body is None or body.floor != grid.floor or not (body.radius or body.size > 1):
            return as_waypoints(result, grid, grid, 0)
        if body.size > 1:  # between two places, a square also covers the tiles on both sides
            return as_waypoints(result, grid, grid, 0.5**0.5)
        return as_waypoints(result, grid, body.walls, body.radius)


def with_frame(grid: Grid, **changes: Any) -> Grid:
    frame = grid.origin.frame
    frame = frame if isinstance(frame, AgentFrame) else AgentFrame(frame)
    return grid.replace(origin=evolve(grid.origin, frame=evolve(frame, **changes)))


def smoothed(grid: Grid) -> Grid:
    return with_frame(grid, smooths=True)
