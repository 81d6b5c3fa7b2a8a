"""From a plugin to the report on it."""

from __future__ import annotations

import random
import warnings
from collections.abc import Iterable

from mazecore.errors import Note, UsageError
from mazecore.plugin import Plugin
from mazecore.testing import formats, fringes, others, solvers
from mazecore.testing.report import Report, Subject

_CHECKERS = {
    "solver": solvers.check,
    "fringe": fringes.check,
    "format": formats.check,
    "renderer": others.check_renderer,
    "analysis": others.check_analysis,
    "generator": others.check_generator,
}


def check(
    plugin: Plugin,
    *,
    seed: int = 0,
    timeout: float = 3,
    promises: Iterable[str] = (),
    **options: object,
) -> Report:
    """Run the checks for this kind of plugin. `promises` are held besides those that it makes."""
    if plugin.kind not in _CHECKERS:
        raise UsageError(
            f"there are no checks for a {plugin.kind}, only for: {', '.join(_CHECKERS)}."
        )
    subject = Subject(plugin, options, seed, timeout, tuple(promises))
    subject.arguments()  # a wrong option is the user's mistake, not a fault of the plugin
    state = random.getstate()
    random.seed(seed)  # so that a plugin that draws on the global generator fails the same way
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Note)
            return _CHECKERS[plugin.kind](subject)
    finally:
        random.setstate(state)
