"""Adjacency lists: a line for each node, such as `A: B C`, or `A B C` as networkx writes it."""

import re
from itertools import dropwhile
from typing import Any

from mazecore.kit.formats._delimited import to_number
from mazecore.kit.formats.text import is_prose, split, unfenced

_NAME = r"""[^\s,;:=(){}\[\]'"]++"""
_LINE = re.compile(rf"""\s*+['"]?({_NAME})['"]?\s*+:(.*)""")


def lists_in(text: str, name: str) -> dict[str, list[Any]] | None:
    """Each node's neighbours with their costs, or None if the text is not such a list."""
    lines = [line.text.partition("#")[0] for line in unfenced(split(text))]
    found: dict[str, list[Any]] = {}
    if name.lower().endswith(".adjlist"):
        for node, *others in filter(None, map(str.split, lines)):
            found.setdefault(node, []).extend((other, 1) for other in others)
        return found or None
    below_titles = dropwhile(
        lambda line: ":" not in line and is_prose(line), filter(str.strip, lines)
    )
    matches = list(map(_LINE.fullmatch, below_titles))
    if not all(matches):
        return None
    listed = [match.groups() for match in matches if match]
    numbered = any(to_number(node) is not None for node, _ in listed)
    for node, rest in listed:
        names, edges = re.findall(_NAME, rest), found.setdefault(node, [])
        # A number after a name is its cost. Among numbered nodes, only `1(4)` or `1: 4` shows that.
        paired = not numbered or "(" in rest or ":" in rest
        costed = True
        for word in names:
            if paired and not costed and to_number(word) is not None:
                edges[-1], costed = (edges[-1][0], word), True
            else:
                edges.append((word, 1))
                costed = False
    return found if any(b in found and b != a for a in found for b, _ in found[a]) else None
