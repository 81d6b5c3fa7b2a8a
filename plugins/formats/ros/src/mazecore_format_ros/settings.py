"""The YAML file of a map."""

from __future__ import annotations

from itertools import dropwhile
from typing import NamedTuple

import yaml

from mazecore import Source
from mazecore.kit.formats.text import Line, decode, dedent, split, unfenced

_LONGEST = 20_000
_USUAL = {"negate": "0", "occupied_thresh": "0.65", "free_thresh": "0.196"}
_YES_OR_NO = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}


class Settings(NamedTuple):
    image: Line
    negate: bool
    occupied_thresh: float
    free_thresh: float
    mode: str


def read_settings(source: Source) -> Settings:
    given = _entries(source)
    if "image" not in given or not given["image"].text:
        raise source.error("it names no picture. Add a line such as `image: map.pgm`.")
    if missing := [f"{key}: {value}" for key, value in _USUAL.items() if key not in given]:
        source.note(f"it lacks {' and '.join(missing)}, so that is assumed. Add it to be sure.")
    given = {key: Line(0, value) for key, value in (_USUAL | {"mode": "trinary"}).items()} | given

    def choice(key: str, *choices: str) -> str:
        number, text, _ = given[key]
        if text.lower() not in choices:
            raise source.error(
                f"{key} is {text[:40]!r}. Write one of {', '.join(choices)}.", number
            )
        return text.lower()

    def share(key: str) -> float:
        number, text, _ = given[key]
        try:
            if 0 <= (value := float(text.replace(",", "."))) <= 1:
                return value
        except ValueError:
            pass
        raise source.error(f"{key} is {text[:40]!r}. Write a number from 0 to 1.", number)

    occupied, free = share("occupied_thresh"), share("free_thresh")
    if free > occupied:
        problem = f"free_thresh ({free}) is above occupied_thresh ({occupied}). Swap them."
        raise source.error(problem, given["free_thresh"].number)
    negate = _YES_OR_NO[choice("negate", *_YES_OR_NO)]
    return Settings(
        given["image"], negate, occupied, free, choice("mode", "trinary", "scale", "raw")
    )


def _entries(source: Source) -> dict[str, Line]:
    """Each key's value as it is written, with its line. Nothing in the file is evaluated."""
    if len(source.data) > _LONGEST:
        raise source.error(f"it is over {_LONGEST:,} bytes long. Name the map's short YAML file.")
    lines = unfenced(split(decode(source)))
    lines = dedent(list(dropwhile(lambda line: not {":", "{"} & set(line.text), lines)))
    first = lines[0].number if lines else 1
    try:
        root = yaml.compose(
            "\n".join(line.text.expandtabs().rstrip() for line in lines), yaml.BaseLoader
        )
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        raise source.error(
            f"this is not YAML ({problem or 'it cannot be parsed'}). Write `key: value` lines.",
            mark and first + mark.line,
            mark and mark.column + 1,
        ) from None
    entries: dict[str, Line] = {}
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        name = key.value.lower() if isinstance(key, yaml.ScalarNode) else ""
        line = first + key.start_mark.line
        text = value.value if isinstance(value, yaml.ScalarNode) else "[...]"
        if name in entries and entries[name].text != text:
            problem = f"a second {name[:40]!r} (the first is at line {entries[name].number})."
            raise source.error(f"{problem} Remove one.", line)
        entries[name] = Line(line, text)
    return entries
