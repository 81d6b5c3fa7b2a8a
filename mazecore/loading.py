"""From a file to a maze: find the format, read, and apply what the user asked for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from attrs import evolve, frozen

from mazecore import registry
from mazecore.cells import to_cells
from mazecore.directions import Diagonal
from mazecore.errors import FormatError, PluginError, UsageError, did_you_mean, note
from mazecore.graph import Graph
from mazecore.grid import Grid
from mazecore.options import Options
from mazecore.plugin import Plugin, describe
from mazecore.source import MAX_POSITIONS, Source

HEAD = 16_384


def load(path: str | os.PathLike[str], format: str | None = None, **options: Any) -> Any:
    """The maze in a file: a `Grid` or a `Graph`. Its content decides the format.

    start, goals   Positions, or a graph's nodes, in place of the file's own.
    cells          Read a drawing of 2R+1 by 2C+1 tiles as R by C thin-walled cells.
    order, diagonal  As for `Grid`.
    max_positions  The largest maze to accept.

    Any other option is the format's own.
    """
    reading, given = _split(format, options)
    maze = reading.file(Path(path), given)
    given.finish()
    return maze


def loads(data: str | bytes, format: str | None = None, **options: Any) -> Any:
    """The maze in a string or in bytes. The options are those of `load`."""
    reading, given = _split(format, options)
    maze = reading.data(data.encode() if isinstance(data, str) else data, "the maze", given)
    given.finish()
    return maze


@frozen(kw_only=True)
class Reading:
    """The options that apply to every format."""

    format: str | None = None
    start: Any = None
    goals: Iterable[Any] | None = None
    cells: bool = False
    order: str | Iterable[str] | None = None
    diagonal: Diagonal | None = None
    max_positions: int = MAX_POSITIONS

    def file(self, path: Path, options: Options) -> Any:
        try:
            with path.open("rb") as stream:
                self._check_length(os.fstat(stream.fileno()).st_size, str(path))
                data = self.drain(stream, str(path))
        except FileNotFoundError:
            beside = os.listdir(path.parent) if path.parent.is_dir() else []
            hint = did_you_mean(path.name, beside) or " Check the path."
            raise FormatError(f"there is no such file.{hint}", str(path)) from None
        except OSError as error:
            problem = f"cannot be read ({error.strerror}). Name a maze file."
            raise FormatError(problem, str(path)) from None
        return self.data(data, str(path), options, path)

    def drain(self, stream: BinaryIO, name: str) -> bytes:
        """All that a stream brings, unless it is endless."""
        data = bytearray()
        while block := stream.read(1 << 20):
            data += block
            self._check_length(len(data), name)
        return bytes(data)

    def data(self, data: bytes, name: str, options: Options, path: Path | None = None) -> Any:
        source = Source(
            data, name, path, self.start is not None, self.goals is not None, self.max_positions
        )
        if not data:
            raise source.error("it is empty. Name a file that holds a maze.")
        plugin = registry.find("format", self.format) if self.format else detect(source)
        maze = options.make(plugin).read(source)
        if isinstance(maze, Grid | Graph):
            origin = evolve(maze.origin, name=name, format=plugin.name)
            return self._apply(maze.replace(origin=origin))
        if not hasattr(maze, "moves"):
            raise PluginError(f"{plugin} returned {maze!r:.60}, not a maze.")
        if self != Reading(format=self.format, max_positions=self.max_positions):
            raise UsageError(
                f"{name} is not a grid or a graph, so it takes no --start or the like."
            )
        return maze

    def _apply(self, maze: Grid | Graph[Any]) -> Grid | Graph[Any]:
        if isinstance(maze, Grid):
            maze = to_cells(maze) if self.cells else maze
            maze = maze.replace(order=self.order, diagonal=self.diagonal)
        elif self.cells or self.order or self.diagonal:
            raise UsageError(
                f"{maze.origin.name} is a graph. Leave out --cells, --order and --diagonal."
            )
        if self.start is not None:
            origin = evolve(maze.origin, start="options")
            maze = maze.replace(start=_state(maze, self.start, "start"), origin=origin)
        if self.goals is not None:
            goals = [self.goals] if isinstance(self.goals, str) else self.goals
            origin = evolve(maze.origin, goals="options")
            maze = maze.replace(goals=[_state(maze, goal, "goal") for goal in goals], origin=origin)
        return maze

    def _check_length(self, length: int, name: str) -> None:
        most = 8 * self.max_positions + (1 << 20)
        if length > most:
            raise FormatError(
                f"it is longer than {most:,} bytes, the limit for {self.max_positions:,} "
                "positions. If that size is meant, raise the limit with --max-positions.",
                name,
            )


def detect(source: Source) -> Plugin:
    """The format that is surest of the content. The extension only breaks ties."""
    head, suffix = source.data[:HEAD], Path(source.name).suffix.lower()
    bids: dict[Plugin, tuple[float, bool]] = {}
    for plugin in registry.plugins("format"):
        try:
            found = plugin.load()
            sure = float(found.sniff(head, source.name))
        except PluginError as error:
            note(str(error))
        except (Exception, SystemExit) as error:
            note(f"{plugin} failed to look at {source.name}: {describe(error)}")
        else:
            if sure > 0:
                bids[plugin] = (sure, suffix in getattr(found, "extensions", ()))
    if not bids:
        names = ", ".join(plugin.name for plugin in registry.plugins("format"))
        raise source.error(
            f"no format knows this file. If it is a maze, name one with --format: {names}."
        )
    best, *tied = [plugin for plugin, bid in bids.items() if bid == max(bids.values())]
    if tied:
        others = " or ".join(plugin.name for plugin in tied)
        source.note(f"read as {best.name}, but it could be {others}. Settle it with --format.")
    return best


def _split(format: str | None, options: dict[str, Any]) -> tuple[Reading, Options]:
    names = ("start", "goals", "cells", "order", "diagonal", "max_positions")
    common = {name: options.pop(name) for name in names if name in options}
    return Reading(format=format, **common), Options(options)


def _state(maze: Grid | Graph[Any], given: Any, role: str) -> Any:
    """A position or a node, from the way it is typed."""
    if not isinstance(given, str):
        return given
    if isinstance(maze, Graph):
        matches = [node for node in maze.nodes if str(node) == given]
        return matches[0] if len(matches) == 1 else given
    if match := re.fullmatch(r"[(\[ ]*(-?\d{1,18})\s*,\s*(-?\d{1,18})[)\] ]*", given):
        return int(match[1]), int(match[2])
    raise UsageError(f"--{role} takes ROW,COL, such as 0,3, not {given!r}.")
