"""Where a maze came from."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import field, frozen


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
