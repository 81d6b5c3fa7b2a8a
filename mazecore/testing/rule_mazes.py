"""Small mazes for heuristics and transforms, grouped by what an estimate may assume of them."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from mazecore import Graph, Grid
from mazecore.testing.battery import Case, from_rows, random_graph, random_grid, thin_grid
from mazecore.testing.subject import Subject

_DRAWN = ("SG", "S.G", "S./.G", "G.S..G", "S...G", "S/././G", "S.G/.#./G..", "S#G/...", "S9G/...")


def kinds_of_maze(
    subject: Subject, *, marked: bool = False, rounds: int = 12
) -> dict[str, list[Case]]:
    """Each kind's mazes, the smallest first. The first kind is the one that the user asked for."""
    random = Random(subject.seed)
    sizes = [3 + 4 * number // rounds for number in range(rounds)]
    plain = [from_rows(rows) for rows in _DRAWN]
    for size in sizes:
        plain += [random_grid(random, size), random_grid(random, size, (1, 1, 2, 5))]
        plain.append(thin_grid(random, size, size - 1))
    if marked or any(getattr(change, "uses_marks", False) for change in subject.changes):
        plain = [each for grid in plain for each in _with_marks(grid, random)]
    cheap = [
        Grid(
            g.rows, g.cols, g.floor, costs=[0.5] * len(g.floor), start=g.start, goals=g.goals
        ).replace(marks=g.marks)
        for g in plain[:12]
    ]
    kinds: dict[str, list[Grid] | list[Graph[str]]] = {
        "grids": [grid.replace(diagonal=subject.diagonal) for grid in plain],
        "grids with diagonal moves": [grid.replace(diagonal="clear") for grid in plain[:24]],
        "grids with costs below 1": cheap,
        "graphs": [_laid_out(random_graph(random, size + 1), random) for size in sizes],
    }
    if subject.diagonal not in (None, "never"):
        del kinds["grids with diagonal moves"]
    return {
        name: [Case(f"small {name}", plan, changes=subject.changes) for plan in plans]
        for name, plans in kinds.items()
    }


def _with_marks(grid: Grid, random: Random) -> Iterator[Grid]:
    """A letter that stands twice, and its capital once: a pair, or two keys and their door."""
    free = [at for at in grid.positions() if at != grid.start and not grid.is_goal(at)]
    if len(free) >= 2:
        places = random.sample(free, min(len(free), 3))
        yield grid.replace(marks=dict(zip(places, "aaA", strict=False)))


def _laid_out(graph: Graph[str], random: Random) -> Graph[str]:
    """With a layout in which no edge is longer than it costs."""
    layout = {node: (random.randrange(2) / 2, random.randrange(2) / 2) for node in graph.nodes}
    return Graph(
        graph.edges,
        nodes=graph.nodes,
        directed=graph.directed,
        start=graph.start,
        goals=graph.goals,
        layout=layout,
    )
