"""Frames that share a size and a palette, so that nothing flickers and little is stored twice."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_COLOURS = 255  # a GIF has one more, which stands for "as in the frame before"


class Film:
    """The frames so far. The samples settle the size and the colours."""

    def __init__(self, samples: Sequence[Image.Image]) -> None:
        self._size = max(s.width for s in samples), max(s.height for s in samples)
        self.pixels = self._size[0] * self._size[1]
        self._paper = samples[0].getpixel((0, 0))
        self._frames: list[Image.Image] = []
        codes, counts = np.unique(
            np.concatenate([_codes(sample).ravel() for sample in samples]), return_counts=True
        )
        self._palette = _chosen(_channels(codes), counts)
        # Pillow's own mapping is only near: it would turn white paper grey.
        self._index_of = np.full(1 << 24, _COLOURS, np.uint8)

    def add(self, image: Image.Image) -> None:
        sheet = Image.new("RGB", self._size, self._paper)
        sheet.paste(image)
        codes = _codes(sheet)
        new = np.unique(codes[self._index_of[codes] == _COLOURS])
        for some in np.array_split(new, len(new) // 4096 + 1):
            self._index_of[some] = _apart(_channels(some)[:, None], self._palette).argmin(1)
        frame = Image.fromarray(self._index_of[codes])
        frame.putpalette(self._palette.astype(np.uint8).tobytes())
        self._frames.append(frame)

    def save(self, out: BinaryIO, milliseconds: list[int]) -> None:
        first, *rest = self._frames
        duration = milliseconds if rest else milliseconds[0]
        first.save(out, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)


def _codes(image: Image.Image) -> NDArray[np.uint32]:
    """Each pixel's colour as one number."""
    codes = np.frombuffer(image.tobytes("raw", "RGBX"), "<u4") & np.uint32(0xFFFFFF)
    return np.asarray(codes, np.uint32).reshape(image.height, image.width)


def _channels(codes: NDArray[np.uint32]) -> NDArray[np.int32]:
    return (codes[:, None] >> np.array([0, 8, 16], np.uint32) & 255).astype(np.int32)


def _apart(a: NDArray[np.int32], b: NDArray[np.int32]) -> NDArray[np.int64]:
    return np.asarray(((a - b) ** 2).sum(-1), np.int64)


def _chosen(colours: NDArray[np.int32], counts: NDArray[np.intp]) -> NDArray[np.int32]:
    """A palette, made by adding the colour that is most missed until it is full."""
    chosen = [colours[counts.argmax()]]
    error = _apart(colours, chosen[0])
    while len(chosen) < _COLOURS and error.any():
        chosen.append(colours[(error * counts).argmax()])
        error = np.minimum(error, _apart(colours, chosen[-1]))
    return np.array(chosen)
