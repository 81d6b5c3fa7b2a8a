"""Lines of sight."""

from mazecore import DIRECTIONS, Grid, Position

_BITS = {(way.rows, way.cols): way.bit for way in DIRECTIONS.values()}


def sees(grid: Grid, here: Position, there: Position) -> bool:
    """Whether the line between two centres goes from position to position by open moves only.

    Following the exits makes thin walls and one-way moves count, as well as wall tiles.
    """
    (row, col), (last_row, last_col) = here, there
    rows, cols = abs(last_row - row), abs(last_col - col)
    down, across = (1 if last_row > row else -1), (1 if last_col > col else -1)
    vertical, horizontal, diagonal = _BITS[down, 0], _BITS[0, across], _BITS[down, across]
    exits, width = grid.exits, grid.cols
    index, last = row * width + col, last_row * width + last_col
    # Above 0, the line next crosses into another row; below, another column; at 0, a corner.
    lean = rows - cols
    while index != last:
        if lean > 0:
            move, step, lean = vertical, down * width, lean - 2 * cols
        elif lean < 0:
            move, step, lean = horizontal, across, lean + 2 * rows
        else:
            move, step, lean = diagonal, down * width + across, 2 * (rows - cols)
        if not exits[index] & move:
            return False
        index += step
    return True
