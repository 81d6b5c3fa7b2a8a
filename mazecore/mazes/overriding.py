"""A maze with some of its members replaced."""

from __future__ import annotations

from typing import Any

ABSENT: Any = None
"""As the value of a member: the maze does not have it."""


class Overriding:
    """Stands in for `maze`, and passes for one of its class, but has these members in place.

    Engines ask for the exact type, and so leave such a maze to the Python loop.
    """

    def __init__(self, maze: object, /, **members: object) -> None:
        self._maze, self._members = maze, members
        # Found once, here: `__getattr__` is too slow for the methods that a search calls.
        vars(self).update({name: getattr(maze, name) for name in ("is_goal", "moves")})
        vars(self).update({name: new for name, new in members.items() if new is not ABSENT})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in ("_members", "_cache") or name in self._members:
            raise AttributeError(f"this maze has no {name}")
        return getattr(self._maze, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._maze.__class__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return _rebuilt, (self._maze, self._members)

    def __repr__(self) -> str:
        return repr(self._maze)


def _rebuilt(maze: object, members: dict[str, object]) -> Overriding:
    return Overriding(maze, **members)
