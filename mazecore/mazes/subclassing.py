"""Leaving room for users' subclasses of Grid and Graph."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from mazecore.errors import note

T = TypeVar("T")


class assignable(Generic[T]):
    """Like `property`, but an instance may have its own attribute of that name instead."""

    def __init__(self, get: Callable[[Any], T]) -> None:
        self._get, self.__doc__ = get, get.__doc__

    def __get__(self, instance: object, owner: object = None) -> T:
        return self if instance is None else self._get(instance)  # type: ignore[return-value]


def construct(cls: type[T], base: type, *arguments: Any, **settings: Any) -> T:
    """An instance of `cls`, or of `base` if the subclass cannot be made from these arguments."""
    if cls is not base:
        try:
            inspect.signature(cls).bind(*arguments, **settings)
        except TypeError:
            plain: T = base(*arguments, **settings)
            note(
                f"{cls.__name__} has other arguments than {base.__name__}, so this is a plain one."
            )
            return plain
    return cls(*arguments, **settings)


def has_own_moves(maze: object, base: Any) -> bool:
    """Whether a subclass has changed the moves, so that the tables no longer tell them."""
    return bool(getattr(maze.__class__, "moves", None) is not base.moves)
