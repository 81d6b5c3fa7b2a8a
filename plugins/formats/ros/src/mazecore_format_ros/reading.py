"""From a map's settings and its picture to a grid."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath

import numpy as np
from attrs import evolve

from mazecore import Backdrop, Grid, Origin, Source
from mazecore.kit.formats._images import open_picture
from mazecore.kit.formats.text import Line
from mazecore.kit.messages import printable
from mazecore_format_ros.settings import read_settings

_UNKNOWN_GREY = 205


def read(source: Source, *, unknown_is_floor: bool) -> Grid:
    settings = read_settings(source)
    beside = _picture_source(source, settings.image)
    image, data = open_picture(
        beside, behind=255 - _UNKNOWN_GREY if settings.negate else _UNKNOWN_GREY
    )

    # The map server averages the channels, so each of their sums is judged once, in a table.
    sums = np.asarray(image.convert("RGB")).sum(axis=2, dtype=np.uint16)
    greys = np.arange(3 * 255 + 1) / 3
    if settings.mode == "raw":  # a percentage, and anything higher is unknown
        occupancy = np.where(greys <= 100, greys / 100, np.nan)
    else:
        occupancy = (greys if settings.negate else 255 - greys) / 255
    free, occupied = occupancy < settings.free_thresh, occupancy > settings.occupied_thresh
    if free[3 * _UNKNOWN_GREY] and not unknown_is_floor and (sums == 3 * _UNKNOWN_GREY).any():
        source.note(
            f"free_thresh {settings.free_thresh} makes grey {_UNKNOWN_GREY} free, though saved "
            "maps use it for unknown space. To block it, write free_thresh: 0.196."
        )
    floor = (~occupied if unknown_is_floor else free)[sums]
    rows, cols = floor.shape
    backdrop = Backdrop(data, [y + 0.5 for y in range(rows)], [x + 0.5 for x in range(cols)])
    return Grid(rows, cols, floor.tobytes(), origin=Origin(backdrop=backdrop))


def _picture_source(source: Source, entry: Line) -> Source:
    if source.path is None:
        problem = "the picture is looked for beside the YAML file. Give that file by its path."
        raise source.error(problem, entry.number)
    # Map savers write the full path on the robot, and the two files are then copied elsewhere.
    named, moved = (
        source.path.parent / name for name in (entry.text, PureWindowsPath(entry.text).name)
    )
    path = next(filter(os.path.isfile, (named, moved)), None)  # and so no device or pipe
    if path is None:
        problem = (
            f"there is no picture {entry.text[:200]!r}. Put it beside this file, or mend the name."
        )
        raise source.error(problem, entry.number)
    if path != named:
        source.note(f"there is no {entry.text!r}, so the {path.name!r} beside this file is read.")
    picture = evolve(source, name=printable(path), path=path)
    return evolve(picture, data=_contents(picture, path))


def _contents(picture: Source, path: Path) -> bytes:
    try:
        if path.stat().st_size > 8 * picture.max_positions + (1 << 20):
            raise picture.error(
                f"it is too long for a picture of {picture.max_positions:,} pixels. "
                "If that size is meant, raise the limit with --max-positions."
            )
        return path.read_bytes()
    except OSError as error:
        raise picture.error(f"cannot be read ({error.strerror}). Check who may read it.") from None
