"""A grid's tables after some positions have changed."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from mazecore.errors import UsageError
from mazecore.mazes.directions import BY_OFFSET, DIRECTIONS, STRAIGHT, Position

if TYPE_CHECKING:
    from mazecore.mazes.grid import Grid


def changed_tables(
    grid: Grid,
    walls: Iterable[Position],
    floor: Iterable[Position],
    costs: Mapping[Position, float],
) -> tuple[bytes, bytes | None, Iterable[float] | None]:
    """The floor, the passages and the costs."""
    closed = {grid._inside(position, "wall") for position in walls}
    opened = {grid._inside(position, "floor") for position in floor}
    if both := closed & opened:
        raise UsageError(f"{min(both)} is in both walls= and floor=. Leave it out of one.")
    tiles = bytearray(grid.floor)
    for row, col in closed | opened:
        tiles[row * grid.cols + col] = (row, col) in opened
    return bytes(tiles), _passages(grid, opened), _costs(grid, costs, tiles)


def _passages(grid: Grid, opened: Iterable[Position]) -> bytes | None:
    """A wall that becomes floor gets back the passages that it had. If it had none, it gets all."""
    if grid._passages is None:
        return None
    passages = bytearray(grid._passages)
    for row, col in opened:
        if grid.is_floor((row, col)) or grid._passages[row * grid.cols + col]:
            continue
        for way in (DIRECTIONS[name] for name in STRAIGHT):
            if 0 <= row + way.rows < grid.rows and 0 <= col + way.cols < grid.cols:
                back = BY_OFFSET[-way.rows, -way.cols]
                passages[row * grid.cols + col] |= way.bit
                passages[(row + way.rows) * grid.cols + col + way.cols] |= back.bit
    return bytes(passages)


def _costs(grid: Grid, costs: Mapping[Position, float], floor: bytearray) -> Iterable[float] | None:
    if not costs:
        return grid._costs
    old = grid._costs or b"\1" * len(floor)
    small = isinstance(old, bytes) and all(cost in range(256) for cost in costs.values())
    table: bytearray | array[float] = bytearray(old) if small else array("d", iter(old))
    for position, cost in costs.items():
        row, col = grid._inside(position, "position with a cost")
        if not floor[row * grid.cols + col]:
            raise UsageError(f"{row, col} is a wall, and so has no cost. Put it in floor= too.")
        try:
            table[row * grid.cols + col] = int(cost) if small else cost  # type: ignore[assignment]
        except TypeError:
            raise UsageError(f"the cost at {row, col} must be a number, not {cost!r}.") from None
    return table
