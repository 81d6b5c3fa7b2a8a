"""Writing a file whole or not at all, and never over a file that was read."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

from mazecore.errors import UsageError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within this block, such as one command, no output may replace a file that was read."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def record_input(file: Path | int) -> None:
    """Tell `protecting_inputs` of a file that is being read, by its path or its descriptor."""
    if (inputs := _inputs.get()) is not None and (identity := _identity(file)):
        inputs.add(identity)


def refuse_input(path: Path) -> None:
    """Refuse an output that is also an input, by whatever name or link."""
    if _identity(path) in (_inputs.get() or ()):
        raise UsageError(
            f"{path} is an input of this command, and would be lost. Choose another file."
        )


def _identity(file: Path | int) -> tuple[int, int] | None:
    try:
        found = os.stat(file)
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 stream that becomes the file only if the block succeeds. Bytes go to `.buffer`."""
    given = Path(path)
    refuse_input(given)
    target = Path(os.path.realpath(given))  # write through a link; do not replace it
    # A device or a pipe has no old content to protect, and must not be replaced by a file.
    direct = given.exists() and not given.is_file()
    draft = given if direct else target.with_name(f".maze-{os.urandom(6).hex()}.part")
    try:
        if target.is_file() and not os.access(target, os.W_OK):
            raise UsageError(f"{path} is read-only. Choose another file.")
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as stream:
            yield stream
        if not direct:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
    except OSError as error:
        if error.filename != str(draft) and error.errno not in NO_ROOM:
            raise  # it is about something else, which a plugin was doing
        raise UsageError(
            f"{path} cannot be written: {error.strerror}. Choose another place."
        ) from None
    finally:
        if not direct and os.path.exists(draft):
            draft.unlink()
