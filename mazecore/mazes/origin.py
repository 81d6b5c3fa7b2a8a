"""Where a maze came from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import asdict, field, frozen


@frozen
class Backdrop:
    """The picture that a grid was read from, and the pixel at the middle of each row and column."""

    data: bytes = field(repr=False)
    ys: Sequence[float] = field(repr=False)
    xs: Sequence[float] = field(repr=False)


@frozen(kw_only=True)
class Origin:
    """How a maze was read, so that the user can see that it was read rightly."""

    name: str = ""
    format: str | None = None
    start: str = ""
    """Where the start came from: "marks", "border gaps", "convention" or "options"."""
    goals: str = ""
    backdrop: Backdrop | None = None
    frame: Any = field(default=None, repr=False)
    """How positions relate to the file's own coordinates, such as pixels or metres.

    The format makes it, and it must be picklable. Each of its members is optional:

    position(given)      The position for a --start or --goal in the file's own coordinates.
    details(result)      More keys for the JSON of a result.
    route_error(result)  Why a route is wrong by the file itself, or None. Such a route is never
                         reported as solved.
    finish(result)       The route in its final form, such as a few waypoints in straight lines.
    drawn(maze)          The maze to draw in this one's place.
    with_changes(grid, ...)  For a grid that is derived from another: it, after that has changed.
    for_cells()          The frame of the grid that `to_cells` makes. Without it, there is none.
    """

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle from an earlier release lacks the newer fields, which take their defaults.
        self.__init__(**state)  # type: ignore[misc]

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self, recurse=False)
