"""The mazes and queries that every contender gets, as a NumPy array: 0 a wall, else the cost."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import ndimage, spatial
from scipy.sparse import csgraph, csr_array

import mazecore
from mazecore.kit.formats.scenarios import read_scenario

QUERIES = 4


class Workload(NamedTuple):
    costs: np.ndarray
    queries: list
    """Pairs of positions. The first, a long one, is the query of the whole job."""
    diagonal: bool = False

    @property
    def uniform(self):
        return bool(self.costs.max() == 1)


def array_of(grid):
    floor = np.frombuffer(grid.floor, np.uint8).reshape(grid.rows, grid.cols)
    return floor * np.asarray(grid.costs).reshape(floor.shape) if grid.costs else floor.copy()


def with_queries(costs):
    """Corner to corner, and then pairs at the same relative places at every size."""
    labels, _ = ndimage.label(costs)
    places = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())
    random = Random(1)

    def near(row, col):
        away = np.abs(places - np.array([row, col]) * costs.shape).sum(axis=1)
        return tuple(places[away.argmin()].tolist())

    ends = [near(0, 0), near(1, 1)]
    ends += [near(random.random(), random.random()) for _ in range(2 * QUERIES - 2)]
    return Workload(costs, list(zip(ends[::2], ends[1::2], strict=True)))


def perfect(side):
    cells = mazecore.generate("kruskal", side // 2, side // 2, seed=1)
    return with_queries(array_of(mazecore.to_tiles(cells)))


def obstacles(side):
    return with_queries((np.random.default_rng(1).random((side, side)) > 0.25).astype(np.uint8))


def terrain(side):
    """Hills of the same size at every map size, with costs from 1 to 9."""
    hills = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=(side, side)), 4)
    return with_queries(np.clip(5 + 2.5 * hills / hills.std(), 1, 9).round().astype(np.uint8))


def roads(count):
    """So many rows of a, b and a whole cost: streets between near points, some of them quick.

    There are 2.5 ends of a street at a point, and the points' numbers say nothing of their places.
    """
    chance = np.random.default_rng(1)
    points = chance.random((count * 4 // 5, 2))
    corners = spatial.Delaunay(points).simplices.astype("int64")
    sides = np.sort(np.concatenate([corners[:, pair] for pair in ([0, 1], [1, 2], [0, 2])]))
    a, b = np.divmod(np.unique(sides @ [len(points), 1]), len(points))
    lengths = np.hypot(*(points[a] - points[b]).T) * len(points) ** 0.5 * 100
    tree = csgraph.minimum_spanning_tree(csr_array((lengths, (a, b)), (len(points),) * 2))
    in_tree = np.asarray(csr_array(tree)[a, b]).ravel() > 0
    kept = np.argsort(lengths * chance.uniform(1, 3, len(a)) * ~in_tree, kind="stable")[:count]
    a, b, lengths = a[kept], b[kept], lengths[kept]
    is_quick = ((points[a] * 12) % 1 < 0.03).any(axis=1)  # a lattice of main roads
    return np.column_stack((a, b, np.ceil(lengths * np.where(is_quick, 1, 3)).astype("int64")))


def scenario(path, count):
    listed = list(read_scenario(path))
    chosen = sorted(listed, key=lambda query: -query.length)[:: max(len(listed) // count, 1)]
    costs = array_of(mazecore.load(chosen[0].map))
    return Workload(costs, [(query.start, query.goal) for query in chosen[:count]], diagonal=True)


def picture(path):
    grid = mazecore.load(path)
    return Workload(array_of(grid), [(grid.start, grid.goals[0])])


def workloads(files):
    """By name, a function that makes each. `files` are scenario lists and pictures."""
    made = {}
    for make in (perfect, obstacles, terrain):
        made[f"{make.__name__} 100k"] = lambda make=make: make(317)
        made[f"{make.__name__} 1M"] = lambda make=make: make(1001)
    for path in map(Path, files):
        name = path.name.split(".")[0]
        made[name] = lambda path=path: (
            scenario(path, 10) if path.suffix == ".scen" else picture(path)
        )
    return made
