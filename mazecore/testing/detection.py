"""Telling what kind of plugin a class or a function is."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from numbers import Real
from typing import Any

import attrs

from mazecore import Grid, Result, Unsuitable, UsageError, registry
from mazecore.testing.subject import Subject

_BY_PARAMETER = {"watch": "solver", "job": "renderer", "rows": "generator", "state": "heuristic"}


def kind_of(subject: Subject) -> str:
    """By its methods, or else by its parameters, or else by what it returns for a maze."""
    found = subject.plugin.load()
    if hasattr(found, "moves") or hasattr(found, "is_goal"):
        return "maze"
    for kind in registry.kinds().values():
        if any(hasattr(found, name) for name in kind.methods if not name.startswith("__")):
            return kind.name
    if subject.algorithm or subject.promises or not callable(found):
        return "solver"
    is_class = isinstance(found, type)
    if is_class and "__call__" not in dir(found):
        return "solver"  # whose own error says what is missing
    parameters = list(inspect.signature(found.__call__ if is_class else found).parameters.values())
    names = [parameter.name for parameter in parameters[is_class:]]
    required = [p for p in parameters[is_class:] if p.default is p.empty and p.name != "limit"]
    if known := [kind for name, kind in _BY_PARAMETER.items() if name in names]:
        return known[0]
    if not names:
        return "maze"
    if names[1:2] in (["maze"], ["problem"]):
        return "heuristic"
    if hasattr(found, "uses_marks") or hasattr(found, "implied_by"):
        return "transform"
    return _by_answer(subject, is_class) if len(required) == 1 else "solver"


def _by_answer(subject: Subject, is_class: bool) -> str:
    own = subject.own_cases
    try:
        answer: Any = subject.make()(own[0].maze if own else Grid.from_text("SG"))
    except (Exception, SystemExit) as error:
        if is_class or isinstance(error, Unsuitable):
            raise UsageError(
                f"the kind of {subject.plugin.name} is not clear. Give --kind solver, heuristic, "
                "transform or analysis."
            ) from None
        return "solver"
    if hasattr(answer, "moves") and not isinstance(answer, Result):
        return "transform"
    if callable(answer) or (isinstance(answer, Real) and subject.transforms):
        return "heuristic"
    is_record = attrs.has(type(answer)) or hasattr(answer, "__dataclass_fields__")
    is_table = isinstance(answer, Mapping) and all(isinstance(key, str) for key in answer)
    return "analysis" if (is_record or is_table) and not isinstance(answer, Result) else "solver"
