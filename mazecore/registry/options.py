"""A plugin's fields are its options, in Python and on the command line."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import cache
from math import inf, isfinite
from numbers import Real
from operator import index as whole_number
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from mazecore.errors import UsageError, check_choice, did_you_mean
from mazecore.registry.discovery import plugins
from mazecore.registry.plugin import Plugin

T = TypeVar("T")


def option(default: T, help: str, *, least: float = -inf, most: float = inf) -> T:
    """An attrs field with a line of help, and bounds if it is a number.

    Its type is `bool`, `int`, `float`, `str` or a `Literal`, or one of these `| None`.
    """

    def check(_: object, attribute: attrs.Attribute[Any], value: object) -> None:
        if isinstance(value, int | float) and not least <= value <= most:
            bounds = f"at least {least}" if most == inf else f"from {least} to {most}"
            raise UsageError(f"{flag(attribute.name)} must be {bounds}, not {value}.")

    return attrs.field(default=default, validator=check, metadata={"help": help})


def flag(name: str) -> str:
    """An option's name as it is typed in a terminal."""
    return "--" + name.replace("_", "-")


@attrs.frozen
class Option:
    """One thing that a plugin can be told."""

    name: str
    type: Any
    default: object
    help: str

    @property
    def choices(self) -> tuple[Any, ...]:
        return get_args(self.type)

    @property
    def shown_default(self) -> str:
        """The end of its line of help."""
        unsaid = any(self.default is each for each in (None, False, inspect.Parameter.empty))
        return "" if unsaid else f" [default: {self.default}]"

    def convert(self, value: Any) -> object:
        """The value as the plugin wants it, whether it was typed as text or passed in Python."""
        if value is None and self.default is None:
            return None
        if self.type is object:
            return _as_typed(value)
        if self.choices:
            value = next((choice for choice in self.choices if str(choice) == value), value)
            check_choice(flag(self.name), value, self.type)
            return value
        try:
            if self.type is int:
                return int(value) if isinstance(value, str) else whole_number(value)
            if self.type is float and isfinite(float(value)):
                return float(value)
        except (TypeError, ValueError):
            pass
        if self.type is str and isinstance(value, os.PathLike):
            return os.fspath(value)
        is_several = isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
        if self.type is str and is_several and all(isinstance(n, Real | str) for n in value):
            return ",".join(map(str, value))  # as it is typed: 1.5,-2
        if self.type in (str, bool) and isinstance(value, self.type):
            return value
        wanted = {int: "a whole number", float: "a number", bool: "True or False", str: "text"}
        raise UsageError(f"{flag(self.name)} takes {wanted[self.type]}, not {value!r}.")


def _as_typed(value: object) -> object:
    """Text that spells a number is that number."""
    for number in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return number(str(value))
    return value


def options_of(plugin: Any) -> dict[str, Option]:
    """The arguments of a plugin's constructor that are simple enough to type."""
    return _options_of_class(plugin) if isinstance(plugin, type) else {}


@cache
def _options_of_class(plugin: type) -> dict[str, Option]:
    fields = attrs.fields(plugin) if attrs.has(plugin) else ()
    helps = {field.alias: field.metadata.get("help", "") for field in fields}
    try:
        parameters = inspect.signature(plugin).parameters
    except ValueError:  # a subclass of a built-in type, such as a list
        return {}
    return {
        name: Option(name, kind, parameter.default, helps.get(name, ""))
        for name, parameter in parameters.items()
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        and (kind := _type_of(parameter, plugin))
    }


def _type_of(parameter: inspect.Parameter, owner: type) -> Any:
    kind = parameter.annotation
    if kind is parameter.empty and parameter.default is kind and parameter.name != "fringe":
        return object  # nothing tells its type, so the value that is given must
    if kind is parameter.empty:
        kind = int if parameter.name == "seed" else type(parameter.default)
    for ancestor in owner.__mro__:  # a postponed annotation belongs to the module that wrote it
        if isinstance(kind, str) and ancestor.__module__ in sys.modules:
            # One at a time, so that a name that only a type checker knows spoils no other option.
            alone = SimpleNamespace(__annotations__={"option": kind})
            with suppress(NameError):
                kind = get_type_hints(alone, vars(sys.modules[ancestor.__module__]))["option"]
    if get_origin(kind) in (Union, UnionType):
        kind, *others = (arm for arm in get_args(kind) if arm is not NoneType)
        if others:
            return None
    return kind if kind in (bool, int, float, str) or get_origin(kind) is Literal else None


class Options:
    """The options of one job. Each plugin takes those it knows, and none may be left over."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self._given = given
        self._unused = given.keys() - {"seed"}  # any job takes a seed, random or not
        self._takers: list[Plugin] = []

    def with_more(self, more: Mapping[str, object]) -> Options:
        """These options and some others. What a plugin takes from either counts for both."""
        both = copy(self)
        both._given = {**self._given, **more}
        return both

    def take(self, plugin: Plugin) -> dict[str, object]:
        """The arguments for this plugin's constructor."""
        known = options_of(plugin.load())
        self._takers.append(plugin)
        self._unused.difference_update(known)  # in place, since `with_more` shares it
        for name, option in known.items():
            if option.default is inspect.Parameter.empty and name not in self._given:
                raise UsageError(f"{plugin} needs {flag(name)}.")
        return {n: known[n].convert(value) for n, value in self._given.items() if n in known}

    def make(self, plugin: Plugin, **more: object) -> Any:
        """An instance of this plugin. One that is a plain function is ready as it is."""
        found, arguments = plugin.load(), self.take(plugin)
        return found(**arguments | more) if isinstance(found, type) else found

    def finish(self) -> None:
        """Refuse an option that no plugin took, and say whose it is."""
        if not self._unused:
            return
        name = min(self._unused)
        users = " or ".join(dict.fromkeys(f"the {p.kind} {p.name}" for p in self._takers))
        having = [p for p in plugins() if not p.error and name in options_of(p.load())]
        owners = [f"the {plugin.kind} {plugin.name}" for plugin in having]
        known = [flag(name) for taker in self._takers for name in options_of(taker.load())]
        hint = f" It belongs to {', '.join(owners)}." if owners else did_you_mean(flag(name), known)
        if len(having) == 1 and (implying := getattr(having[0].load(), "implied_by", ())):
            missing = f"--transform {having[0].name}" if name in implying else flag(implying[0])
            hint += f" Give {missing} too."
        if name in ("goal", "transform"):  # as flags, these would be shown as Python's own plurals
            raise UsageError(f"there is no argument {name}. Give {name}s, which takes a list.")
        raise UsageError(
            f"{flag(name)} is not an option of {users or 'a ready-made plugin'}.{hint}"
        )
