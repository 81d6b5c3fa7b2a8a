"""Parsing JSON, and choosing among the shapes that it may have."""

import json
import re
from collections import Counter
from typing import Any

from mazecore import Graph, Grid, Mesh, Source, UsageError
from mazecore.kit.formats.text import decode
from mazecore_format_json import Json, adjacency, beginning, graphs, grids, own
from mazecore_format_json.parts import Part
from mazecore_format_json.unread import note_unread

_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')
_AFTER = re.compile(r"[\s;]*+(?:\Z|```|~~~)")
_TOO_DEEP = "its lists are nested too deeply for a maze. Fix the file."


def read(source: Source, told: Json) -> Grid | Graph[Any] | Mesh:
    top = Part(source, _parse(source))
    try:
        if isinstance(top.value, dict) and top.get("mazecore"):
            return own.read(top)
        maze = adjacency.read(top, told) or grids.read(top, told) or graphs.read(top, told)
    except UsageError as error:  # a start on a wall, say: here that is the file's fault
        raise source.error(str(error)) from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None
    if maze is None:
        raise source.error(
            'this JSON holds no maze. Put its rows under "maze", or its links under "edges".'
        )
    note_unread(top)
    return maze


def _parse(source: Source) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise source.error(f'an object has "{key:.40}" twice. Remove one.')
        return members

    text = decode(source)
    at = re.compile(r"\s*").match(text, beginning(text) or 0).end()  # type: ignore[union-attr]
    decoder = json.JSONDecoder(object_pairs_hook=unique)
    try:
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError:
            text = _TRAILING_COMMA.sub(lambda found: found[1] or " ", text)
            value, end = decoder.raw_decode(text, at)
        if not _AFTER.match(text, end):
            raise json.JSONDecodeError("More follows its end", text, end)
    except json.JSONDecodeError as error:
        problem = f"this is not JSON ({error.msg.lower()}). Fix it."
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated string"):
            problem = "the JSON is cut short. Save or fetch the file again."
        raise source.error(problem, error.lineno, error.colno) from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        raise source.error("it has a number with thousands of digits. Fix the file.") from None
    return value
