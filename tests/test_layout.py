"""The rules that keep the core small and each plugin a package of its own."""

import ast
import re
import sys
import tomllib
from importlib import import_module
from importlib.metadata import packages_distributions, requires
from types import ModuleType

import pytest

from support import ROOT

FOLDERS = sorted(path.parent for path in ROOT.glob("plugins/*/*/pyproject.toml"))
# What mazecore itself installs, and the names under which libraries are imported.
GIVEN = {"attrs", "pluggy", "typer"}
MODULES = packages_distributions()
PUBLIC = {"mazecore", "mazecore.experiments", "mazecore.testing", "mazecore.cli.commands"}
# The kit's private modules are for the plugins of their folder's kind, and for these too.
GUESTS = {"renderers": {"formats", "commands"}, "engines": {"routers"}, "formats": {"shapes"}}


def brought_by(library):
    """The modules that installing this library gives: its own, and those that it needs."""
    names = {library, *(re.match(r"[\w.-]+", need)[0] for need in requires(library) or ())}
    names = {name.lower().replace("_", "-") for name in names}
    return {
        module
        for module, owners in MODULES.items()
        if names & {owner.lower().replace("_", "-") for owner in owners}
    }


def imports(folder):
    """(module, name) for each import in these sources."""
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((alias.name, "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from ((node.module, alias.name) for alias in node.names)


def test_the_core_neither_imports_nor_looks_up_a_plugin_by_name():
    assert not [
        module for module, _ in imports(ROOT / "mazecore") if module.startswith("mazecore_")
    ]
    for path in (ROOT / "mazecore").rglob("*.py"):
        assert not re.search(r'\b(find|choose)\("\w+", "', path.read_text("utf-8")), path


@pytest.mark.parametrize(
    "folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}/{folder.name}"
)
def test_a_plugin_uses_only_public_names_and_what_it_declares(folder):
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    package = project["name"].replace("-", "_")
    assert (folder / "src" / package / "py.typed").exists()
    needs = {re.match(r"[\w-]+", need)[0] for need in project.get("dependencies", ())}
    # None of these is on an index, where a stranger could own the name.
    assert not [need for need in needs if need.startswith("mazecore")]
    allowed = {package, "mazecore", *GIVEN, *sys.stdlib_module_names}
    allowed |= {name for need in needs for name in brought_by(need)}
    for module, name in imports(folder / "src"):
        assert module.partition(".")[0] in allowed, module
        if module.partition(".")[0] != "mazecore" or not name:
            continue
        if isinstance(getattr(import_module(module), name, sys), ModuleType):
            module, name = f"{module}.{name}", None  # it imports a whole module
        _, *parts = module.split(".")
        if any(part.startswith("_") for part in parts):
            kind = folder.parent.name
            assert parts[0] == "kit", module
            assert kind == parts[1] or kind in GUESTS.get(parts[1], ()), module
        else:
            assert module in PUBLIC or parts[0] == "kit", module
            assert name in public_names(module) if name else public_names(module), (module, name)


def public_names(module):
    return getattr(import_module(module), "__all__", ())
