"""The installed plugins and their options, from which the page makes its controls."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import mazecore
from mazecore import Plugin

_KINDS = ("solver", "fringe", "heuristic", "transform", "generator", "shape", "format", "renderer")
_PICTURES = ("image/", "application/pdf", "text/html")


def working(kind: str) -> list[Plugin]:
    return [plugin for plugin in mazecore.plugins(kind) if not plugin.error]


def catalog() -> dict[str, list[dict[str, Any]]]:
    return {kind: list(map(_entry, working(kind))) for kind in _KINDS}


def _entry(plugin: Plugin) -> dict[str, Any]:
    found = plugin.load()
    saves = hasattr(found, "write") or (plugin.kind == "renderer" and _draws_pictures(found))
    return {
        "name": plugin.name,
        "summary": plugin.summary,
        "options": described_options([plugin]),
        "takesFringe": getattr(found, "takes_fringe", False),
        "extension": next(iter(getattr(found, "extensions", ())), "") if saves else "",
    }


def _draws_pictures(renderer: Any) -> bool:
    with suppress(Exception):  # it may need an option, and then it is not offered
        return bool(renderer().media_type.startswith(_PICTURES))
    return False


def described_options(plugins: Iterable[Plugin | None]) -> list[dict[str, Any]]:
    options = {o.name: o for p in plugins if p and not p.error for o in p.options.values()}
    return [
        {
            "name": option.name,
            "type": option.type.__name__ if option.type in (bool, int, float) else "str",
            "choices": list(map(str, option.choices)),
            "default": ""
            if option.default in (None, inspect.Parameter.empty)
            else str(option.default),
            "help": option.help,
        }
        for option in options.values()
    ]
