"""What a map holds: layers of tiles, objects, and the tiles' properties."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazecore_format_tiled.document import Entry
from mazecore_format_tiled.encodings import GID_BITS, read_gids

_MOST_FULL_LAYERS = 4  # so many layers of the largest size allowed may be held at once
_DEEPEST = 100


class Patch(NamedTuple):
    """A rectangle of tiles, at Tiled's own coordinates."""

    top: int
    left: int
    gids: NDArray[np.uint32]


class Layer(NamedTuple):
    """A layer of tiles or of objects, with what it inherits from the groups around it."""

    names: tuple[str, ...]
    """Those of its groups, and then its own."""
    properties: dict[str, str]
    offset: tuple[float, float]
    patches: list[Patch]
    objects: list[Entry]


class Contents:
    """The layers from the bottom up, and what the tilesets say of each tile."""

    def __init__(self, root: Entry) -> None:
        self._root, self._tiles_held = root, 0
        self._template = cache(lambda name: Entry(root.source, {"file": name}).outside("file"))
        self.infinite = root.text("infinite").lower() in ("1", "true")
        self.missing: list[str] = []
        """The tilesets and templates that were not found."""
        self.properties: dict[int, dict[str, str]] = {}
        self.with_shapes: set[int] = set()
        """The tiles that have a shape from Tiled's collision editor."""
        self._alignments: dict[int, str] = {}
        for tileset in root.entries("tilesets"):
            self._add_tileset(tileset)
        self.layers = list(self._layers(root, Layer((), {}, (0, 0), [], [])))

    def alignment(self, gid: int) -> str:
        """Which point of an object that shows this tile is at its x and y."""
        first = max((first for first in self._alignments if first <= gid), default=0)
        return self._alignments.get(first, "unspecified")

    def properties_of(self, thing: Entry) -> dict[str, str]:
        """An object's own, and those of the tile that it shows."""
        return self.properties.get(gid_of(thing), {}) | thing.properties

    def _add_tileset(self, listed: Entry) -> None:
        first = listed.whole("firstgid", 1, least=1)
        tileset = listed.outside("source") if "source" in listed.values else listed
        if tileset is None:
            self.missing.append(listed.text("source"))
            return
        self._alignments[first] = tileset.text("objectalignment", "unspecified")
        for tile in tileset.entries("tileproperties"):  # as before version 1.2
            own = {name: value for name, value in tile.values.items() if name != "id"}
            self.properties[first + tile.whole("id")] = Entry(
                tile.source, {"properties": own}
            ).properties
        for tile in tileset.entries("tiles"):
            gid, shapes = first + tile.whole("id", least=0), tile.values.get("objectgroup")
            self.properties.setdefault(gid, {}).update(tile.properties)
            if isinstance(shapes, dict) and shapes.get("objects"):
                self.with_shapes.add(gid)

    def _layers(self, parent: Entry, group: Layer) -> Iterator[Layer]:
        if len(group.names) > _DEEPEST:
            raise parent.error("the groups are nested too deeply. Remove some.")
        for entry in parent.entries("layers"):
            x, y = group.offset
            offset = (x + entry.number("offsetx", 0), y + entry.number("offsety", 0))
            names, properties = (
                (*group.names, entry.text("name")),
                group.properties | entry.properties,
            )
            layer = Layer(names, properties, offset, [], [])
            if "layers" in entry.values:
                yield from self._layers(entry, layer)
            elif "data" in entry.values or "chunks" in entry.values:
                yield layer._replace(patches=list(self._patches(entry)))
            elif entry.text("type") == "objectgroup":
                yield layer._replace(objects=list(map(self._filled, entry.entries("objects"))))
            elif entry.text("type") == "tilelayer":
                raise entry.error("there is no data. Save the map again from Tiled.")

    def _patches(self, layer: Entry) -> Iterator[Patch]:
        is_whole = "chunks" not in layer.values and (layer.values["data"] or not self.infinite)
        for part in [layer] if is_whole else layer.entries("chunks"):
            rows, cols = (
                part.whole(name, None if name in part.values else self._root.whole(name), least=1)
                for name in ("height", "width")
            )
            layer.source.check_size(rows, cols)
            self._tiles_held += rows * cols
            layer.source.check_size(self._tiles_held // _MOST_FULL_LAYERS)
            gids = read_gids(layer, part.values.get("data"), rows, cols)
            yield Patch(part.whole("y", 0), part.whole("x", 0), gids)

    def _filled(self, thing: Entry) -> Entry:
        """An object with what it leaves to its template."""
        if "template" not in thing.values:
            return thing
        template = self._template(thing.text("template"))
        if template is None or not isinstance(base := template.values.get("object"), dict):
            self.missing.append(thing.text("template"))
            return thing
        if "gid" in base:  # it counts in the template's own tileset, so only the alignment is kept
            base = base | {"gid": GID_BITS}
        properties = Entry(template.source, base).properties | thing.properties
        return Entry(thing.source, base | thing.values | {"properties": properties})


def gid_of(thing: Entry) -> int:
    """The tile that an object shows, or 0."""
    return thing.whole("gid", 0, least=0) & GID_BITS
