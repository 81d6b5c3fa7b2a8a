"""From the files and folders that the user names to maze files and scenario lists."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from mazecore import registry
from mazecore.api.load import HEAD, is_code
from mazecore.errors import FormatError, UsageError, did_you_mean, note
from mazecore.experiments.row_formats import holds_rows
from mazecore.kit.formats.scenarios import Query, is_scenario, scenario_entries
from mazecore.kit.messages import plural

_FAINT = 0.5


def find_files(named: Iterable[Path], outputs: Collection[Path]) -> list[Path]:
    """Each file once, in a fixed order. A missing one stays, to get rows that say so."""
    named = list(named)
    ours = {os.path.realpath(path) for path in outputs}
    if clash := [path for path in named if os.path.realpath(path) in ours]:
        raise UsageError(
            f"{clash[0]} is both read and written. Choose another file for the output."
        )
    missing = [path for path in named if not os.path.exists(file_of(path))]
    if missing and len(missing) == len(named):
        beside = os.listdir(missing[0].parent) if os.path.isdir(missing[0].parent) else []
        hint = did_you_mean(missing[0].name, beside) or " Check the path."
        raise FormatError(f"there is no such file or folder.{hint}", str(missing[0]))
    for path in missing:
        note(f"{path}: there is no such file, so its rows will fail.")
    files: dict[str, Path] = {}
    for path in named:
        for file in _in_folder(path, ours) if os.path.isdir(path) else [path]:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def file_of(path: Path) -> Path:
    """The file itself, of a maze that may be named as FILE.py:CLASS."""
    return Path(str(path).rpartition(":")[0]) if is_code(str(path)) else path


def is_list(path: Path) -> bool:
    """Whether a file is a scenario list, or is named as one and so should be."""
    return os.path.isfile(path) and (path.suffix.lower() == ".scen" or is_scenario(_head(path)))


def maps_of(scenario: Path) -> list[Path]:
    """The maps that a list names and that are there."""
    try:
        entries = scenario_entries(scenario)
        return list(dict.fromkeys(entry.map for entry in entries if isinstance(entry, Query)))
    except FormatError:
        return []


def _in_folder(folder: Path, ours: Collection[str]) -> list[Path]:
    """Its scenario lists, and the files that look like mazes and are not those lists' maps."""
    files = [
        path
        for path in _walk(folder)
        if os.path.realpath(path) not in ours and not holds_rows(_head(path))
    ]
    wanted = {path: is_list(path) or _looks_like_a_maze(path) for path in files}
    if others := [path for path in files if not wanted[path]]:
        note(
            f"{folder}: left out {plural(len(others), 'file')} that no format knows, such as "
            f"{others[0].name}. Name a file to have it read."
        )
    files = [path for path in files if wanted[path]]
    if not files:
        raise UsageError(f"{folder} holds no maze or scenario list. Name another folder, or files.")
    maps = {os.path.realpath(path) for file in filter(is_list, files) for path in maps_of(file)}
    return [path for path in files if os.path.realpath(path) not in maps]


def _looks_like_a_maze(path: Path) -> bool:
    """By its extension, or by a sure sniff: any text at all gets a faint one."""
    head = _head(path)
    for plugin in registry.plugins("format"):
        with suppress(Exception, SystemExit):  # reading a maze tells of a broken format
            found = plugin.load()
            claimed = path.suffix.lower() in getattr(found, "extensions", ())
            if claimed or found.sniff(head, str(path)) > _FAINT:
                return True
    return False


def _walk(folder: Path) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        note(f"{error.filename} is left out: {error.strerror}.")

    for place, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(place, name) for name in sorted(names) if not name.startswith("."))


def _head(path: Path) -> bytes:
    if os.path.isfile(path):
        with suppress(OSError), path.open("rb") as stream:
            return stream.read(HEAD)
    return b""
