from typing import Literal

from attrs import frozen

from mazecore import Grid, Source, option
from mazecore.kit.pictures import is_picture


@frozen
class Image:
    """A picture of tiles or of thin walls, at any scale: PNG, JPEG, GIF, BMP, WebP, TIFF or PGM.

    A green mark is the start and a red one a goal; without marks, the gaps in the border are.
    A picture with no square grid is solved on its pixels.
    """

    wall_shade: Literal["dark", "light"] | None = option(
        None, "Whether the walls are darker or lighter than the floor."
    )
    threshold: int | None = option(
        None, "The grey, from 1 to 255, at which light begins.", least=1, most=255
    )
    paint: Literal["floor", "wall"] | None = option(
        None, "What the colours besides the wall's, the floor's and the marks' are."
    )
    tile_size: float | None = option(
        None, "Cut the picture into tiles of this many pixels; 1 solves it on its pixels.", least=1
    )
    margin: Literal["keep", "drop"] | None = option(
        None, "Whether the blank space around the drawing is floor."
    )

    extensions = (".png",)
    binary = True

    @staticmethod
    def sniff(head: bytes, name: str) -> float:
        return 1 if is_picture(head) else 0

    def read(self, source: Source) -> Grid:
        from mazecore_format_image.reading import read

        return read(source, self)

    def write(self, maze: object) -> bytes:
        from mazecore_format_image.drawing import write

        return write(maze)
