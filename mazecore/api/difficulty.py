"""How hard a maze is to solve with a pencil, and choosing a maze by that.

The measure is a rule of thumb. It has not been tested on people.
"""

from __future__ import annotations

from collections.abc import Callable
from math import log2
from random import Random
from typing import Any, Literal, TypeAlias

from mazecore.mazes.border import outer_sides
from mazecore.mazes.floors import Floors
from mazecore.mazes.grid import Grid
from mazecore.mazes.mesh import Mesh
from mazecore.search.protocols import Maze

Level: TypeAlias = Literal["easy", "medium", "hard"]

_MOST_TRIES = 8
_CELLS_TO_TRY = 100_000  # a large maze is made fewer times


def difficulty(maze: Maze[Any]) -> float | None:
    """The sum of log2(1 + depth) over the wrong turns along the route. None if there is no route.

    The route is one with the fewest steps. A wrong turn is a move off it, and its depth is the most
    steps that it leads on in the breadth-first tree. So a corridor scores 0, a dead end of one
    cell adds 1, and one of seven cells adds 3. O(V + E).
    """
    scores = _scores(maze, maze.start)
    return next((score for state, score in scores.items() if maze.is_goal(state)), None)


def _scores(maze: Maze[Any], start: Any) -> dict[Any, float]:
    """The difficulty with each state as the goal, nearest first."""
    numbers, states, parents = {start}, [start], [0]
    for number, state in enumerate(states):
        for _, other, _ in maze.moves(state):
            if other not in numbers:
                numbers.add(other)
                states.append(other)
                parents.append(number)
    depths, turns = [1] * len(states), [0.0] * len(states)
    for child in range(len(states) - 1, 0, -1):
        parent = parents[child]
        depths[parent] = max(depths[parent], depths[child] + 1)
        turns[parent] += log2(1 + depths[child])
    scores = [0.0] * len(states)
    for child in range(1, len(states)):
        parent = parents[child]
        scores[child] = scores[parent] + (turns[parent] - log2(1 + depths[child]))
    return dict(zip(states, scores, strict=True))


def choose_by(level: Level, make: Callable[[], Any], cells: int, random: Random) -> Any:
    """Rank several mazes, each with many goals. Easy is a tenth of the way up, and hard the top.

    Both ends are on the outer border, and at least two thirds as far apart as they could be.
    """
    puzzles = []
    for _ in range(max(1, min(_MOST_TRIES, _CELLS_TO_TRY // cells))):
        maze = make()
        starts, goals = _possible_ends(maze)
        starts = _far_out(maze, starts)
        start = starts[int(random.random() * len(starts))]
        scores = _scores(maze, start)
        apart = {goal: _apart(maze, start, goal) for goal in goals if goal in scores}
        far = max(apart.values(), default=0) * 2 / 3
        # Rounding keeps the order the same on machines whose logarithms differ in the last digit.
        puzzles += [
            (round(scores[goal], 6), maze, start, goal)
            for goal, distance in apart.items()
            if distance >= far and goal != start
        ]
    if not puzzles:
        return maze
    puzzles.sort(key=lambda puzzle: puzzle[0])
    _, maze, start, goal = puzzles[
        {"easy": len(puzzles) // 10, "medium": len(puzzles) // 2, "hard": -1}[level]
    ]
    return maze.replace(start=start, goals=[goal])


def _far_out(maze: Grid | Mesh, cells: list[Any]) -> list[Any]:
    """The cells that are well away from the middle, such as those at the ends of a word."""
    places = {cell: complex(*maze.place(cell)) for cell in cells}
    middle = sum(places.values()) / len(places)
    reach = {cell: round(abs(place - middle), 4) for cell, place in places.items()}
    least = max(reach.values()) * 2 / 3
    return [cell for cell in cells if reach[cell] >= least]


def _apart(maze: Grid | Mesh, a: Any, b: Any) -> float:
    (ax, ay), (bx, by) = maze.place(a), maze.place(b)
    return round(abs(complex(ax - bx, ay - by)), 4)


def _possible_ends(maze: Grid | Mesh) -> tuple[list[Any], list[Any]]:
    if isinstance(maze, Grid):
        rows, cols = (0, maze.rows - 1), (0, maze.cols - 1)
        edge = [(row, col) for row, col in maze.positions() if row in rows or col in cols]
        return (edge if maze.thin or not maze.has_start else [maze.start]), edge
    border = list(dict.fromkeys(cell for cell, _ in outer_sides(maze)))
    if not isinstance(maze.shape, Floors):
        return border, border
    top = len(maze.shape.offsets) - 1
    no_stairs = [c for c in border if all(to[0] == c[0] for _, to, _ in maze.moves(c))]
    starts, goals = ([cell for cell in no_stairs if cell[0] == floor] for floor in (0, top))
    return starts or [maze.start], goals
