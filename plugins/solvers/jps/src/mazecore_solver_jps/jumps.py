"""Which ways to jump from a position, and where each jump lands."""

from mazecore import DIRECTIONS, Direction, Grid, Move, Position
from mazecore_solver_jps.stops import find_stops

_WAYS = {(way.rows, way.cols): way for way in DIRECTIONS.values()}


class Jumps:
    """The jumps of one grid. A jump that meets a wall before a jump point has 0 steps."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._width, self._height = grid.cols + 2, grid.rows + 2
        stops = find_stops(grid.floor, grid.exits, grid.cols, grid.diagonal)
        self._left, self._right, self._up, self._down = map(bytearray, stops)
        for row, col in grid.goals:
            by_row, by_col = (row + 1) * self._width + col + 1, (col + 1) * self._height + row + 1
            self._left[by_row] = self._right[by_row] = self._up[by_col] = self._down[by_col] = 1

    def leaving(self, position: Position, heading: str | None) -> list[Move[Position]]:
        """The jumps from a position that was reached by the move `heading`."""
        row, col = position
        if heading is None:
            ways = [DIRECTIONS[name] for name in self._grid.order]
        else:
            way = DIRECTIONS[heading]
            ways = [way, *self._forced(row, col, way)]
            if way.rows and way.cols:
                ways += _WAYS[way.rows, 0], _WAYS[0, way.cols]
        jumps = []
        for way in ways:
            if way.rows and way.cols:
                steps = self._diagonally(row, col, way)
            elif way.rows:
                steps = self._vertically(row, col, way.rows)
            else:
                steps = self._horizontally(row, col, way.cols)
            if steps:
                landing = row + steps * way.rows, col + steps * way.cols
                jumps.append((way.name, landing, steps * way.length))
        return jumps

    def _forced(self, row: int, col: int, way: Direction) -> list[Direction]:
        """The turns to try here, because a wall kept the route from making them sooner."""
        is_floor, clear = self._grid.is_floor, self._grid.diagonal == "clear"
        down, across = way.rows, way.cols
        turns: list[Direction] = []
        if not (down and across):
            for rows, cols in ((across, down), (-across, -down)):  # the two sides
                if clear and not is_floor((row + rows - down, col + cols - across)):
                    turns += _WAYS[rows, cols], _WAYS[rows + down, cols + across]
                elif not clear and not is_floor((row + rows, col + cols)):
                    turns.append(_WAYS[rows + down, cols + across])
        elif not clear:
            if not is_floor((row, col - across)):
                turns.append(_WAYS[down, -across])
            if not is_floor((row - down, col)):
                turns.append(_WAYS[-down, across])
        return turns

    def _horizontally(self, row: int, col: int, across: int) -> int:
        here = (row + 1) * self._width + col + 1
        stop = self._right.find(1, here + 1) if across > 0 else self._left.rfind(1, 0, here)
        col += stop - here
        grid = self._grid
        return abs(stop - here) if 0 <= col < grid.cols and grid.floor[row * grid.cols + col] else 0

    def _vertically(self, row: int, col: int, down: int) -> int:
        here = (col + 1) * self._height + row + 1
        stop = self._down.find(1, here + 1) if down > 0 else self._up.rfind(1, 0, here)
        row += stop - here
        grid = self._grid
        return abs(stop - here) if 0 <= row < grid.rows and grid.floor[row * grid.cols + col] else 0

    def _diagonally(self, row: int, col: int, way: Direction) -> int:
        """A diagonal jump lands where a straight jump from it would find something."""
        grid = self._grid
        cuts_corners = grid.diagonal != "clear"
        steps = 0
        while grid.exits[row * grid.cols + col] & way.bit:
            row, col, steps = row + way.rows, col + way.cols, steps + 1
            if (
                self._horizontally(row, col, way.cols)
                or self._vertically(row, col, way.rows)
                or grid.is_goal((row, col))
                or (cuts_corners and self._forced(row, col, way))
            ):
                return steps
        return 0
