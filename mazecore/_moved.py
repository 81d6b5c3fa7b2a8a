"""Old module paths, so that programs and pickles from a release still work."""

from __future__ import annotations

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old path below `mazecore`, and the modules that now hold its names.
_MOVED = {
    "protocols": "search.protocols",
    "node": "search.node",
    "events": "search.events",
    "result": "search.result",
    "fringes": "search.fringes",
    "promises": "search.promises",
    "routes": "search.validation",
    "grid": "mazes.grid",
    "graph": "mazes.graph",
    "origin": "mazes.origin",
    "directions": "mazes.directions",
    "exits": "mazes.exits",
    "arrays": "mazes.arrays",
    "cells": "mazes.cells",
    "nearest": "mazes.nearest",
    "turning": "mazes.turning",
    "plugin": "registry.plugin registry.kinds",
    "options": "registry.options",
    "hooks": "registry.hooks",
    "loading": "api.load",
    "saving": "api.save",
    "solving": "api.solve api.job",
    "rendering": "api.render",
    "making": "api.generate api.analyze",
    "distances": "api.distances",
    "source": "api.source",
    "notebook": "api.notebook",
    "kit.words": "kit.messages",
    "kit.data": "kit.json_data",
    "kit.walk": "kit.solvers.walk",
    "kit.deepening": "kit.solvers._deepening",
    "kit.descent": "kit.solvers._descent",
    "kit.needs": "kit.solvers._requirements",
    "kit.rules": "kit.solvers._rule_options",
    "kit.text": "kit.formats.text",
    "kit.scenarios": "kit.formats.scenarios",
    "kit.fields": "kit.formats._delimited",
    "kit.thin": "kit.formats._thin_walls",
    "kit.guesses": "kit.formats._guesses",
    "kit.legend": "kit.formats._legend",
    "kit.tables": "kit.formats._tables",
    "kit.weights": "kit.formats._weights",
    "kit.pictures": "kit.formats._images",
    "kit.look": "kit.renderers.theme",
    "kit.scene": "kit.renderers.scene",
    "kit.terminal": "kit.renderers._terminal",
    "kit.searched": "kit.renderers._search_figure",
    "kit.layout": "kit.renderers._layout",
    "kit.painting.searches": "kit.renderers._painting.on_cells kit.renderers._painting.on_graph",
    "kit.painting": "kit.renderers._painting",
    "kit.reports": "kit.analyses.reports",
    "kit.figure": "kit.analyses.figure",
    "kit.network": "kit.analyses.network",
    "kit.junctions": "kit.analyses.junctions",
    "kit.corridors": "kit.analyses._corridors",
    "kit.carving": "kit.generators.carving",
    "kit.chance": "kit.generators.randomness",
    "kit.flat": "kit.engines._flat",
    "experiments.spelling": "experiments.row_formats",
    "experiments.inside": "experiments.child",
    "experiments.shipping": "kit._serialization",
    "experiments.process": "kit._process",
    "testing.patience": "testing.timeout",
    "testing.truth": "testing.oracle",
    "cli.endings": "cli.exit_status",
    "testing.others": "testing.renderers testing.analyses testing.generators",
}
_MOVED_PACKAGES = ("kit.painting", "kit.flat")
_RENAMED = {"illegal": "route_error", "false_cost": "cost_error", "Parcel": "Payload"}


def install() -> None:
    """Let the old paths be imported. The finder is asked last, so it slows no other import."""
    sys.meta_path.append(_Finder())


def submodule(package: str, name: str) -> ModuleType:
    """`mazecore.grid` with no import of its own, which worked while `mazecore` imported it."""
    if not _homes(f"{package}.{name}"):
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return import_module(f"{package}.{name}")


def _homes(path: str) -> list[str]:
    old = path.removeprefix("mazecore.") if path.startswith("mazecore.") else ""
    package, _, last = old.rpartition(".")
    if package in _MOVED_PACKAGES and old not in _MOVED:
        return [f"mazecore.{_MOVED[package]}.{last}"]
    return [f"mazecore.{home}" for home in _MOVED.get(old, "").split()]


def _look_up(path: str, homes: list[ModuleType], name: str) -> object:
    for home in homes:
        for spelling in (name, _RENAMED.get(name, name)):
            if hasattr(home, spelling) and (name == "__all__" or not name.startswith("__")):
                return getattr(home, spelling)
    raise AttributeError(f"module {path!r} has no attribute {name!r}")


class _Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not _homes(name):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(home) for home in _homes(module.__name__)]
        vars(module)["__getattr__"] = partial(_look_up, module.__name__, homes)
        vars(module)["__dir__"] = lambda: [name for home in homes for name in dir(home)]
