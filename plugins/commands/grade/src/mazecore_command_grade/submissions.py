"""Finding the submissions, and packing each so that it can go to another machine."""

from __future__ import annotations

import glob
import os
import pickle
from collections.abc import Iterator
from pathlib import Path

from attrs import field, frozen

from mazecore import MazeError, Source, UsageError, note
from mazecore_command_grade.assignment import Assignment

MOST_BYTES = 5_000_000
_NOT_THE_WORK = ("__pycache__", "__MACOSX", "venv", "node_modules")


@frozen
class Submission:
    """To a runner it is the maze of a task: something with `data`, to be sent once."""

    student: str
    data: bytes = field(repr=False)
    problem: str | None = None
    """Why there is nothing to run."""

    @property
    def files(self) -> dict[str, bytes]:
        files: dict[str, bytes] = pickle.loads(self.data)
        return files


def find_submissions(
    paths: list[Path], assignment: Assignment, *, may_be_a_class: bool
) -> list[Submission]:
    paths = [each for path in paths for each in _matching(path)]
    if may_be_a_class and len(paths) == 1 and _is_a_class(paths[0], assignment):
        folder, paths = paths[0], [each for each in sorted(paths[0].iterdir()) if _is_work(each)]
        note(f"each of the {len(paths)} files and folders in {folder} is taken as a submission.")
    owners: dict[str, Path] = {}
    for path in paths:
        student = _student(path, assignment)
        if not os.path.samefile(owners.setdefault(student, path), path):
            raise UsageError(f'{owners[student]} and {path} are both "{student}". Rename one.')
    return [_packed(student, path, assignment) for student, path in owners.items()]


def _matching(path: Path) -> list[Path]:
    """A Windows shell leaves a * to the program."""
    found = [path] if path.exists() else sorted(map(Path, glob.glob(str(path))))
    if not found:
        raise UsageError(f"{path}: there is no such file or folder. Check the path.")
    return found


def _is_a_class(path: Path, assignment: Assignment) -> bool:
    """A folder that has no answer of its own, and several things in it that hold Python."""
    wanted = assignment.file_names[0]
    if not path.is_dir() or any(each.name.lower() == wanted.lower() for each in path.iterdir()):
        return False
    inside = filter(_is_work, path.iterdir())
    return sum(each.suffix == ".py" or any(each.rglob("*.py")) for each in inside) > 1


def _student(path: Path, assignment: Assignment) -> str:
    path = Path(os.path.abspath(path))
    if path.is_dir():
        return path.name
    return path.parent.name if path.name in assignment.file_names else path.stem


def _packed(student: str, path: Path, assignment: Assignment) -> Submission:
    try:
        return Submission(student, pickle.dumps(_files(path, assignment.file_names)))
    except (MazeError, OSError) as error:
        return Submission(student, pickle.dumps({}), str(error))


def _files(path: Path, wanted: list[str]) -> dict[str, bytes]:
    """By their paths from the file with the answers. Python files are the first to get room."""
    if not path.is_dir():
        if path.suffix.lower() != ".py":
            raise UsageError(f"{path.name} is not a Python file or a folder.")
        if path.stat().st_size > MOST_BYTES:
            raise UsageError(f"{path.name} is larger than {MOST_BYTES:,} bytes.")
        return {path.name if path.name in wanted else wanted[0]: Source.from_file(path).data}
    every = sorted(_walk(path), key=lambda each: (each.suffix != ".py", len(each.parts), each))
    main = _main_file(path, every, wanted)
    files, room = {}, MOST_BYTES
    for each in dict.fromkeys([main, *every]):
        if main.parent in each.parents and (size := each.stat().st_size) <= room:
            name = each.relative_to(main.parent).as_posix()
            name = next((known for known in wanted if known.lower() == name.lower()), name)
            files[name], room = Source.from_file(each).data, room - size
    if not files.keys() & wanted and main.name in files:
        files[wanted[0]] = files[main.name]
    return files


def _main_file(folder: Path, every: list[Path], wanted: list[str]) -> Path:
    """The topmost file that has a name that was asked for, or else the only Python file."""
    named = [each for each in every if each.name.lower() in map(str.lower, wanted)]
    found = named or [each for each in every if each.suffix == ".py"]
    if not found or (not named and len(found) > 1):
        raise UsageError(f"There is no {wanted[0]} in this submission.")
    first = found[0]
    for other in found:
        if len(other.parts) == len(first.parts) and other.parent != first.parent:
            both = " and ".join(each.relative_to(folder).as_posix() for each in (first, other))
            raise UsageError(f"This submission has both {both}. Only one can be graded.")
    return first


def _walk(folder: Path) -> Iterator[Path]:
    """A link is not followed: it could lead to the solution, or to another student's work."""
    for each in folder.iterdir():
        if _is_work(each) and not each.is_symlink():
            yield from _walk(each) if each.is_dir() else [each] * each.is_file()


def _is_work(path: Path) -> bool:
    return not path.name.startswith(".") and path.name not in _NOT_THE_WORK
