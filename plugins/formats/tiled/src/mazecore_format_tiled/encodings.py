"""The tiles of a layer or of a chunk, in each of Tiled's encodings."""

from __future__ import annotations

import base64
import zlib

import numpy as np
from numpy.typing import NDArray

from mazecore import FormatError
from mazecore_format_tiled.document import Entry

GID_BITS = 0x0FFFFFFF  # the four bits above these say how a tile is flipped or turned


def read_gids(layer: Entry, data: object, rows: int, cols: int) -> NDArray[np.uint32]:
    """Each tile's global id. 0 is no tile."""
    count = rows * cols
    try:
        if layer.text("encoding") == "base64" and isinstance(data, str):
            packed = base64.b64decode("".join(data.split()), validate=True)
            gids = np.frombuffer(_unpacked(layer, packed, 4 * count), "<u4")
        else:
            listed = data.replace(",", " ").split() if isinstance(data, str) else data
            gids = np.array(list(map(int, listed)), np.int64)  # type: ignore[call-overload]
            if gids.size and not 0 <= gids.min() <= gids.max() < 2**32:
                raise ValueError("a tile's id is out of range")
    except FormatError:
        raise
    except (ValueError, TypeError, OverflowError, zlib.error) as error:
        problem = f"the tiles are damaged ({error!s:.80}). Save the map again from Tiled."
        raise layer.error(problem) from None
    if gids.size != count:
        raise layer.error(
            f"there are {gids.size:,} tiles, but {cols} by {rows} needs {count:,}. "
            "Save the map again from Tiled."
        )
    return np.asarray(gids & GID_BITS, np.uint32).reshape(rows, cols)


def _unpacked(layer: Entry, packed: bytes, size: int) -> bytes:
    """At most one byte more than the stated size is ever unpacked."""
    match layer.text("compression"):
        case "":
            return packed
        case "zlib" | "gzip":
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # with either header
            data = unpacker.decompress(packed, size + 1)
            if len(data) <= size and not unpacker.eof:
                raise ValueError("they are cut short")
        case "zstd":
            import zstandard

            try:
                data = zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
            except zstandard.ZstdError as error:
                raise ValueError(str(error)) from None
        case other:
            raise layer.error(f'the compression is "{other:.40}". Use zlib, gzip, zstd or none.')
    if len(data) > size:
        raise layer.error(
            f"the tiles unpack to more than the {size:,} bytes of their stated size. "
            "Save the map again from Tiled."
        )
    return data
