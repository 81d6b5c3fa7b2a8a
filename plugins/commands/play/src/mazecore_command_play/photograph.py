"""The picture that a grid was read from, straightened so that it covers the grid exactly.

A click on it is then a click on a position, and the page needs to know nothing of pixels.
"""

from __future__ import annotations

from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

from mazecore import Backdrop, Grid

_LONGEST_SIDE = 1600  # pixels


def straightened(grid: Grid, backdrop: Backdrop) -> bytes:
    """A JPEG."""
    picture = ImageOps.exif_transpose(Image.open(BytesIO(backdrop.data))).convert("RGB")
    scale = _LONGEST_SIDE / max(grid.rows, grid.cols)
    equations, results = [], []
    for row in (0, grid.rows - 1):
        for col in (0, grid.cols - 1):
            # A perspective takes (x, y) to ((ax + by + c) / w, (dx + ey + f) / w): w = gx + hy + 1.
            x, y = (col + 0.5) * scale, (row + 0.5) * scale
            down, across = _middle(grid, backdrop, row, col)
            equations += [
                [x, y, 1, 0, 0, 0, -x * across, -y * across],
                [0, 0, 0, x, y, 1, -x * down, -y * down],
            ]
            results += [across, down]
    size = max(round(grid.cols * scale), 1), max(round(grid.rows * scale), 1)
    perspective = np.linalg.solve(np.array(equations), np.array(results)).tolist()
    picture = picture.transform(
        size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BILINEAR, fillcolor="white"
    )
    picture.save(out := BytesIO(), "JPEG", quality=85)
    return out.getvalue()


def _middle(grid: Grid, backdrop: Backdrop, row: int, col: int) -> tuple[float, float]:
    """Only a frame knows of a slant."""
    if pixel := getattr(grid.origin.frame, "pixel", None):
        down, across = pixel((row, col))
        return down + 0.5, across + 0.5
    return backdrop.ys[row], backdrop.xs[col]
