"""From a plugin to the report on it."""

from __future__ import annotations

import random
import warnings
from collections.abc import Callable, Iterable
from typing import Any, cast

from mazecore import registry
from mazecore.errors import Note, UsageError
from mazecore.registry.plugin import Plugin
from mazecore.testing.report import Report, Subject


def check(
    plugin: Plugin,
    *,
    seed: int = 0,
    timeout: float = 3,
    promises: Iterable[str] = (),
    **options: object,
) -> Report:
    """Run the checks for this kind of plugin. `promises` are held besides those that it makes."""
    checkable = [kind.name for kind in registry.kinds().values() if kind.checker]
    checker = registry.kind_named(plugin.kind).load_checker() if plugin.kind in checkable else None
    if checker is None:
        raise UsageError(
            f"there are no checks for a {plugin.kind}, only for: {', '.join(checkable)}."
        )
    subject = Subject(plugin, options, seed, timeout, tuple(promises))
    subject.arguments()  # a wrong option is the user's mistake, not a fault of the plugin
    state = random.getstate()
    random.seed(seed)  # so that a plugin that draws on the global generator fails the same way
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Note)
            if checker.__module__.startswith(f"{__package__}."):
                return cast(Report, checker(subject))
            return _by_another_package(checker, subject)
    finally:
        random.setstate(state)


def _by_another_package(checker: Callable[[Any], object], subject: Subject) -> Report:
    """The checker of a kind that a package added takes the plugin, and raises if it is wrong."""
    passes = f"it passes the checks of a {subject.plugin.kind}"
    report = Report(subject, [passes])
    with report.trying(passes, "being checked"):
        checker(subject.make())
    return report
