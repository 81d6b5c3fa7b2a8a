"""Fields against tcod, a Graph against SciPy, other mazes against a plain grid, and the plain A*
against networkx. Each pair takes turns in one process, so a busy machine slows both alike.

Usage: fast_paths.py [fields] [graph] [mazes] [astar]. Times are CPU times.
"""

import pickle
import sys

import contenders
import numpy as np
from scipy.sparse import csgraph, csr_array
from timing import seconds, side_by_side, table
from workloads import obstacles, perfect, roads, terrain

import mazecore
from mazecore import Graph, Grid, distance_field, solve, transform

ENGINES = ("numba", "flat")


def fields():
    """One tick of a game: a field towards the player, and from that a field of safety."""
    import tcod.path

    walls = np.random.default_rng(1).random((200, 200)) < 0.2
    walls[100, 100] = False
    grid, floor = Grid.from_array(walls, diagonal="always"), (~walls).astype("int8")
    straight, slanted, none = 13860, 19601, np.iinfo("int32").max

    def spread(values):
        return tcod.path.dijkstra2d(values, floor, straight, slanted, out=values)

    def their_chase():
        values = tcod.path.maxarray(walls.shape)
        values[100, 100] = 0
        return spread(values)

    def their_flee(chase=their_chase()):  # noqa: B008
        return spread(np.where(chase == none, none, chase * -1.2).astype("int32"))

    for engine in ENGINES:

        def chase(engine=engine):
            return distance_field(grid, [(100, 100)], towards=True, engine=engine).costs

        def flee(engine=engine, costs=chase()):  # noqa: B008
            return distance_field(grid, costs * -1.2, towards=True, engine=engine).costs

        for ours, theirs in ((chase, their_chase), (flee, their_flee)):
            expected = np.where(theirs() == none, np.inf, theirs() / straight)
            assert np.allclose(ours(), expected, atol=1e-3)
            a, b, ratio = side_by_side(ours, theirs)
            yield ours.__name__, engine, f"{a * 1e3:.1f}", f"{b * 1e3:.1f}", ratio


def graph():
    edges = roads(1_000_000)
    ours, (a, b, costs) = Graph(edges.tolist(), start=0), edges.T
    ends = np.concatenate((a, b)).astype("int32"), np.concatenate((b, a)).astype("int32")
    theirs = csr_array((np.tile(costs, 2).astype(float), ends))
    numbering, _ = seconds(lambda: mazecore.numbered(ours))

    def by_scipy():
        return csgraph.dijkstra(theirs, indices=0, return_predecessors=True)[0]

    assert np.array_equal(distance_field(ours, engine="numba").costs, by_scipy()[list(ours.nodes)])
    a, b, ratio = side_by_side(lambda: distance_field(ours, engine="numba").costs, by_scipy)
    yield "roads 1M", f"{numbering:.1f}", f"{a * 1e3:.0f}", f"{b * 1e3:.0f}", ratio


def mazes(side=300):
    """Perfect mazes. The time is for each state expanded, since the searches differ in size."""
    plain = mazecore.generate("kruskal", side, side, seed=1)
    marked = plain.replace(marks={(side // 3, 0): "1", (side // 2, side - 1): "1"})
    others = {
        "hexagons": mazecore.generate("kruskal", side, side, shape="hex", seed=1),
        "floors": mazecore.generate("kruskal", side // 2, side // 2, floors=4, seed=1),
        "wrap": transform(plain, "wrap"),
        "portals": transform(marked, "portals"),
    }
    for name, maze in others.items():
        for solver in ("bfs", "astar"):
            row = [name, solver]
            for engine in ENGINES:

                def search(maze, solver=solver, engine=engine):
                    return solve(maze, solver, engine=engine).expanded

                share = search(maze) / search(plain)
                a, b, _ = side_by_side(lambda: search(plain), lambda maze=maze: search(maze))
                fresh = pickle.loads(pickle.dumps(maze))  # which has not been numbered
                first, _ = seconds(lambda fresh=fresh: search(fresh))
                row += f"{b / a / share:.1f}", f"{(first - b) * 1e3:.0f}"
            yield row[:3] + row[4:5] + row[3:4]


def astar():
    for make in (perfect, obstacles, terrain):
        workload = make(317)

        def queries_by(contender, workload=workload):
            find = contender(workload)["astar"]
            return lambda: [find(*query) for query in workload.queries]

        pair = map(queries_by, (contenders.plain, contenders.networkx))
        a, b, ratio = side_by_side(*pair, rounds=15)
        a, b = (f"{each / len(workload.queries) * 1e3:.0f}" for each in (a, b))
        yield f"{make.__name__} 100k", a, b, ratio


TABLES = {
    fields: "field, engine, ms, tcod ms, ratio",
    graph: "graph, numbering s, ms, SciPy ms, ratio",
    mazes: "maze, search, numba, flat, first search ms more",
    astar: "workload, query ms, networkx ms, ratio",
}

if __name__ == "__main__":
    for rows, headings in TABLES.items():
        if rows.__name__ in sys.argv or not sys.argv[1:]:
            table(headings, rows())
