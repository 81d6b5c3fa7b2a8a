"""The file that rows stream to, and that a benchmark resumes from.

Rows are written in the order of their numbers, each tagged with its experiment. So all that a
second run needs to know is how many whole lines there are.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from mazecore.errors import UsageError
from mazecore.experiments.row_formats import holds_rows, row_format_for
from mazecore.experiments.rows import Row

_LONGEST_LINE = 1 << 20


class RowFile:
    """Read `stored` to its end, and then `append`."""

    def __init__(self, path: Path, experiment: str) -> None:
        self._path, self._experiment = path, experiment
        self._format = row_format_for(path)
        if path.exists() and not path.is_file():
            raise UsageError(f"{path} is not a plain file. Choose another for the rows.")
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise UsageError(
                f"{path} cannot be written: {error.strerror}. Choose another place."
            ) from None
        if not _lock(self._file):
            self._file.close()
            raise UsageError(f"{path} is in use by a benchmark. Wait, or choose another file.")

    def stored(self) -> Iterator[Row]:
        """The rows so far. A half-written last line goes, once all else is known to be ours."""
        self._file.seek(0)
        header = self._format.header.encode()
        found = self._file.read(len(header))
        if not header.startswith(found):
            raise self._refusal(found, 0)
        self._file.write(header[len(found) :])
        number = 0
        while line := self._file.readline(_LONGEST_LINE):
            number += 1
            opening = self._format.opening(self._experiment, number).encode()
            if not opening.startswith(line[: len(opening)]) or len(line) == _LONGEST_LINE:
                raise self._refusal(line, number)
            if not line.endswith(b"\n"):
                self._file.truncate(self._file.tell() - len(line))
                break
            try:
                row = self._format.read(line.decode())
            except (ValueError, TypeError):
                raise self._refusal(line, number) from None
            yield row
        self._file.flush()

    def append(self, row: Row) -> None:
        self._file.write(self._format.write(row).encode())
        self._file.flush()

    def close(self) -> None:
        with suppress(OSError):  # a full disk has been reported by `append`
            self._file.close()

    def _refusal(self, line: bytes, number: int) -> UsageError:
        headed = bool(self._format.header)
        if number > 1 or self._experiment.encode() in line:
            problem = f", line {number + headed}: this is not row {number}. It has been edited."
        elif number and (headed or holds_rows(line)):
            problem = (
                " holds the rows of another experiment: the mazes, the solvers, their code or "
                "an option differ."
            )
        else:
            problem = " holds something else than the rows that this version writes."
        return UsageError(f"{self._path}{problem} Choose another file, or delete this one.")


def _lock(file: BinaryIO) -> bool:
    """False if another process is writing. The lock goes with its holder, however that ends."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # some network disks have no locks
            return not isinstance(error, BlockingIOError)
    return True
