"""The rules that keep the core small and each plugin a package of its own."""

import ast
import re
import sys
import tomllib

import pytest

import mazecore
from support import ROOT

FOLDERS = sorted(path.parent for path in ROOT.glob("plugins/*/*/pyproject.toml"))
# What mazecore itself installs, and the names under which libraries are imported.
GIVEN = {"attrs", "pluggy"}
IMPORTED_AS = {
    "pillow": {"PIL"},
    "pyyaml": {"yaml"},
    "numba": {"numba", "numpy"},
    "distributed": {"distributed", "dask"},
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
    allowed |= {name for need in needs for name in IMPORTED_AS.get(need, {need})}
    for module, name in imports(folder / "src"):
        assert module.partition(".")[0] in allowed, module
        if module == "mazecore":
            assert name in (*mazecore.__all__, ""), name
        elif module.startswith("mazecore."):
            assert module.startswith("mazecore.kit") or module == "mazecore.experiments", module
            assert not name.startswith("_"), name
