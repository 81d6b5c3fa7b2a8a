"""Pyodide and CodeMirror, at the versions that packages/package.json pins."""

from __future__ import annotations

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mazecore import UsageError, note

MANIFEST = Path(__file__).with_name("packages") / "package.json"
_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_BY_HAND = (
    f"On a computer with npm, copy {MANIFEST} to an empty folder and run npm install there. "
    "Then give that folder as --packages FOLDER."
)


def package_files(folder: Path | None) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files that the site needs, by address, and the import map's entries for them."""
    files, imports = {}, {}
    with _node_modules(folder) as modules:
        for name, version in json.loads(MANIFEST.read_bytes())["dependencies"].items():
            try:
                about = json.loads((modules / name / "package.json").read_bytes())
                if about["version"] != version:
                    raise UsageError(
                        f"{modules} has {name} {about['version']}, and the site needs {version}. "
                        + _BY_HAND
                    )
                wanted = _PYODIDE if name == "pyodide" else (_module(about),)
                licences = (path.name for path in (modules / name).glob("LICEN[CS]E*"))
                for file in (*wanted, *licences, "package.json"):
                    files[f"packages/{name}/{file}"] = (modules / name / file).read_bytes()
            except (OSError, ValueError, KeyError) as error:
                if isinstance(error, UsageError):
                    raise
                raise UsageError(
                    f"{modules} lacks {name} {version}, or part of it. {_BY_HAND}"
                ) from None
            imports[name] = f"./packages/{name}/{wanted[0]}"
    return files, imports


def _module(about: dict[str, Any]) -> str:
    """The one file that `import` gets from a package."""
    return str(about["exports"]["import"]).removeprefix("./")


@contextmanager
def _node_modules(folder: Path | None) -> Iterator[Path]:
    if folder:
        yield folder / "node_modules" if (folder / "node_modules").is_dir() else folder
        return
    if not (npm := shutil.which("npm")):
        raise UsageError(
            "the site needs Pyodide and CodeMirror, and there is no npm to get them with. "
            f"Install Node.js, which has npm. Or else: {_BY_HAND}"
        )
    note("getting Pyodide and CodeMirror with npm.")
    with TemporaryDirectory() as scratch:
        shutil.copy(MANIFEST, scratch)
        command = [npm, "install", "--ignore-scripts", "--no-audit", "--no-fund"]
        ran = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
        if ran.returncode:
            said = " ".join(ran.stderr.split("\n")[:3])
            raise UsageError(f"npm could not get Pyodide and CodeMirror ({said}). {_BY_HAND}")
        yield Path(scratch, "node_modules")
