"""What a format plugin is handed, and the shape that it has."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Protocol

from attrs import field, frozen

from mazecore.errors import FormatError, note
from mazecore.protocols import Maze

MAX_POSITIONS = 64_000_000


@frozen
class Source:
    """The bytes of a file, and what the user has already said about it."""

    data: bytes = field(repr=False)
    name: str = "the maze"
    path: Path | None = None
    """Where the file is, for a format that refers to the files beside it."""
    start_given: bool = False
    """The user named a start, so a missing or doubtful one is no error. Leave it out."""
    goals_given: bool = False
    max_positions: int = MAX_POSITIONS

    def error(
        self, message: str, line: int | None = None, column: int | None = None
    ) -> FormatError:
        """The error to raise: say what was found, and what to do."""
        return FormatError(message, self.name, line, column)

    def note(self, message: str) -> None:
        """Tell the user of a guess, and name the option that settles it."""
        note(f"{self.name}: {message}")

    def check_size(self, rows: int, cols: int = 1, line: int | None = None) -> None:
        """Refuse a maze that is too large. Call it before taking the memory."""
        if rows * cols > self.max_positions:
            raise self.error(
                f"{rows:,} by {cols:,} is more than the limit of {self.max_positions:,} positions. "
                "If that size is meant, raise the limit with --max-positions.",
                line,
            )


class Format(Protocol):
    """A way to store mazes. It may also have `extensions`, and `write(maze) -> bytes`."""

    @staticmethod
    def sniff(head: bytes, name: str, /) -> float:
        """How sure it is, from 0 to 1, that a file that starts with `head` is its own."""

    def read(self, source: Source, /) -> Maze[Any]: ...
