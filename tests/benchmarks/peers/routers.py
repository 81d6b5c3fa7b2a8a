"""Routers against pyroutingkit and against plain search: routers.py [SCENARIO]...

Times are CPU times. Every cost is checked against that of a search.
"""

import argparse
import tracemalloc
from math import isclose
from random import Random
from statistics import median

import numpy as np
from contenders import arcs
from timing import seconds, side_by_side, table
from workloads import array_of, obstacles, perfect, roads, scenario, terrain

import mazecore


def grid_of(workload):
    costs = workload.costs
    return mazecore.Grid.from_array(
        costs == 0,
        costs=None if workload.uniform else costs,
        diagonal="clear" if workload.diagonal else "never",
    )


def each_of(queries, function):
    return lambda: [function(*query) and None for query in queries]  # keeps no route alive


def routing_kit(workload):
    """Its query, on the floor's positions alone, with costs as whole numbers."""
    from pyroutingkit import CCH

    floor = np.flatnonzero(workload.costs)
    sources, targets, prices = arcs(workload)
    hierarchy, (rows, cols) = CCH(), np.divmod(floor, workload.costs.shape[1])
    ends = (floor.searchsorted(each).astype("uint32") for each in (sources, targets))
    # It takes degrees of latitude and longitude, by which it divides the map.
    hierarchy.build_topology(*ends, *(np.float32(each / 1000) for each in (rows, cols)), len(floor))
    hierarchy.customize_weights(np.round(prices * 13860).astype("uint32"))
    return hierarchy.query


def against_the_peer(name, workload):
    grid, queries = grid_of(workload), workload.queries
    mazecore.router(mazecore.Grid(2, 2, b"\1\1\1\0"), engine="numba").route((0, 1), (1, 0))
    tracemalloc.start()
    router = mazecore.router(grid, engine="numba")
    router.route(*queries[0])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    ours = median(
        seconds(lambda: mazecore.router(grid_of(workload), engine="numba"))[0] for _ in range(5)
    )
    theirs, query = seconds(lambda: routing_kit(workload))
    floor = np.flatnonzero(array_of(grid))
    numbers = floor.searchsorted(np.array(queries) @ [grid.cols, 1]).tolist()
    for ends, pair in zip(queries, numbers, strict=True):
        assert isclose(router.route(*ends).cost, query(*pair)[0] / 13860, rel_tol=1e-6)
    a, b, ratio = side_by_side(each_of(queries, router.route), each_of(numbers, query))
    a, b = (f"{each / len(queries) * 1e6:.0f}" for each in (a, b))
    return name, a, b, ratio, f"{ours:.3f}", f"{theirs:.1f}", f"{peak / len(grid.floor):.0f}"


def against_search(name, maze, queries, engine):
    """Against A* in the plain install, and against the quicker of A* and Dijkstra when compiled."""
    mazecore.router(mazecore.Graph([(0, 1)]), engine=engine).route(0, 1)
    preparing, router = seconds(lambda: mazecore.router(maze, engine=engine))
    solvers = ["astar"] * hasattr(maze, "estimate")
    solvers += ["dijkstra"] * (engine == "numba" or not solvers)

    def by(solver):
        return lambda a, b: mazecore.solve(maze, solver, start=a, goals=[b], engine=engine)

    for ends in queries[:3]:
        assert all(isclose(router.route(*ends).cost, by(each)(*ends).cost) for each in solvers)
    solver = min(solvers, key=lambda each: seconds(each_of(queries, by(each)))[0])
    times = side_by_side(each_of(queries, router.route), each_of(queries, by(solver)), rounds=3)
    a, b = (f"{each / len(queries) * 1e3:.3g}" for each in times[:2])
    return name, router.name, engine, f"{preparing:.2f}", a, f"{b} ({solver})", times[2]


def random_queries(maze, count):
    """Between states of the largest connected part."""
    chance, states = Random(1), list(maze.states())
    parts = (mazecore.distance_field(maze, [chance.choice(states)]).states() for _ in range(3))
    states = max(parts, key=len)
    return [tuple(chance.sample(states, 2)) for _ in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--only", default="", help="run the rows whose name holds this")
    parser.add_argument("--engines", default="numba,flat")
    parser.add_argument("--no-peer", action="store_true", help="leave out pyroutingkit")
    arguments = parser.parse_args()
    lists = {file.split("/")[-1].split(".")[0]: scenario(file, 200) for file in arguments.files}
    if not arguments.no_peer:
        table(
            "map, query µs, its query µs, ratio, preparing s, its preparing s, bytes a position",
            (against_the_peer(*each) for each in lists.items() if arguments.only in each[0]),
        )
    makers = {name: lambda each=each: grid_of(each) for name, each in lists.items()} | {
        "perfect 100k": lambda: grid_of(perfect(317)),
        "obstacles 100k": lambda: grid_of(obstacles(317)),
        "terrain 100k": lambda: grid_of(terrain(317)),
        "terrain 1M": lambda: grid_of(terrain(1001)),
        "roads 1M": lambda: mazecore.Graph(roads(1_000_000).tolist()),
    }

    def rows():
        for name, make in makers.items():
            if arguments.only in name:
                maze = make()
                queries = lists[name].queries[::5] if name in lists else random_queries(maze, 40)
                for engine in arguments.engines.split(","):
                    few = queries[:: 10 if "1M" in name else 4] if engine == "flat" else queries
                    yield against_search(name, maze, few, engine)

    table("maze, router, engine, preparing s, query ms, search ms, ratio", rows())


if __name__ == "__main__":
    main()
