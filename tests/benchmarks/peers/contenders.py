"""Each library, used as its documentation advises.

`prepare(workload)` goes from the array to the library's own form. It returns, by the name of the
search, a function from a start and a goal to the route. Searches that cannot give the least cost
on a workload are left out: for diagonals, that is any that cuts corners or charges them 1.
"""

from math import sqrt

import numpy as np


def octile(a, b):
    rows, cols = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(rows, cols) + (sqrt(2) - 1) * min(rows, cols)


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def unweighted(workload):
    return workload.uniform and not workload.diagonal


def arcs(workload):
    """Every move, as arrays of flat sources, flat targets and costs."""
    costs = workload.costs
    padded, number = np.pad(costs, 1), np.arange(costs.size).reshape(costs.shape)

    def beside(down, across):
        return padded[
            1 + down : padded.shape[0] - 1 + down, 1 + across : padded.shape[1] - 1 + across
        ]

    found = []
    for down, across in ((d, a) for d in (-1, 0, 1) for a in (-1, 0, 1) if d or a):
        if workload.diagonal or not (down and across):
            ok = (
                (costs > 0)
                & (beside(down, across) > 0)
                & (beside(down, 0) > 0)
                & (beside(0, across) > 0)
            )
            price = beside(down, across)[ok] * (sqrt(2) if down and across else 1.0)
            found.append((number[ok], number[ok] + down * costs.shape[1] + across, price))
    return [np.concatenate(column) for column in zip(*found, strict=True)]


def _mazecore(workload, engine):
    import mazecore

    costs = workload.costs
    grid = mazecore.Grid.from_array(
        costs == 0,
        costs=None if workload.uniform else costs,
        diagonal="clear" if workload.diagonal else "never",
    )

    def search(name):
        return lambda a, b: (
            mazecore.solve(grid.replace(start=a, goals=[b]), name, engine=engine).path
        )

    return {name: search(name) for name in ["bfs"] * unweighted(workload) + ["dijkstra", "astar"]}


def plain(workload):
    return _mazecore(workload, "flat")


def engine(workload):
    return _mazecore(workload, "numba")


def networkx(workload):
    import networkx as nx

    cols = workload.costs.shape[1]
    sources, targets, prices = arcs(workload)
    graph = nx.Graph() if workload.uniform else nx.DiGraph()
    once = sources < targets if workload.uniform else slice(None)
    node = {index: divmod(index, cols) for index in np.flatnonzero(workload.costs).tolist()}
    ends = (map(node.get, sources[once].tolist()), map(node.get, targets[once].tolist()))
    if unweighted(workload):
        graph.add_edges_from(zip(*ends, strict=True))
    else:
        graph.add_weighted_edges_from(zip(*ends, prices[once].tolist(), strict=True))
    estimate = octile if workload.diagonal else manhattan

    def bfs(a, b):  # shortest_path searches from both ends, which is another algorithm
        before = {}
        for parent, child in nx.bfs_edges(graph, a):
            before[child] = parent
            if child == b:
                break
        path = [b]
        while path[-1] != a:
            path.append(before[path[-1]])
        return path[::-1]

    searches = {
        "dijkstra": lambda a, b: nx.dijkstra_path(graph, a, b),
        "astar": lambda a, b: nx.astar_path(graph, a, b, estimate),
    }
    return searches | ({"bfs": bfs} if unweighted(workload) else {})


def pathfinding(workload):
    from pathfinding.core.diagonal_movement import DiagonalMovement as Rule
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder
    from pathfinding.finder.breadth_first import BreadthFirstFinder
    from pathfinding.finder.dijkstra import DijkstraFinder

    grid = Grid(matrix=workload.costs.tolist())
    rule = Rule.only_when_no_obstacle if workload.diagonal else Rule.never

    def search(kind):
        def find(a, b):
            path, _ = kind(diagonal_movement=rule).find_path(
                grid.node(*a[::-1]), grid.node(*b[::-1]), grid
            )
            return [(node.y, node.x) for node in path]

        return find

    searches = {"dijkstra": search(DijkstraFinder), "astar": search(AStarFinder)}
    return searches | ({"bfs": search(BreadthFirstFinder)} if unweighted(workload) else {})


def scipy(workload):
    from scipy.sparse import csgraph, csr_array

    size, cols = workload.costs.size, workload.costs.shape[1]
    sources, targets, prices = arcs(workload)
    graph = csr_array((prices, (sources.astype(np.int32), targets.astype(np.int32))), (size, size))

    def search(predecessors):
        def find(a, b):
            first, path = a[0] * cols + a[1], [b[0] * cols + b[1]]
            before = memoryview(predecessors(first))
            while path[-1] != first:
                path.append(before[path[-1]])
            return np.column_stack(np.divmod(path[::-1], cols))

        return find

    searches = {
        "dijkstra": search(
            lambda a: csgraph.dijkstra(graph, indices=a, return_predecessors=True)[1]
        )
    }
    if unweighted(workload):
        searches["bfs"] = search(lambda a: csgraph.breadth_first_order(graph, a)[1])
    return searches


def tcod(workload):
    from tcod import path

    costs = workload.costs
    if not workload.diagonal:
        simple, classic = path.SimpleGraph(cost=costs, cardinal=1, diagonal=0), path.AStar(costs, 0)
        return {
            "Pathfinder": lambda a, b: _tcod_route(path.Pathfinder(simple), a, b),
            "AStar": lambda a, b: [a, *classic.get_path(*a, *b)],
        }
    graph, padded = path.CustomGraph(costs.shape), np.pad(costs, 1)
    straight, slanted = 13860, 19601  # whole numbers, in the ratio sqrt 2 to nine digits
    for down, across in ((d, a) for d in (-1, 0, 1) for a in (-1, 0, 1) if d or a):
        clear = np.roll(padded, -down, 0) & np.roll(padded, -across, 1)
        condition = np.ascontiguousarray(clear[1:-1, 1:-1])
        graph.add_edge(
            (down, across),
            slanted if down and across else straight,
            cost=costs,
            condition=condition,
        )
    graph.set_heuristic(cardinal=straight, diagonal=slanted)
    return {"Pathfinder": lambda a, b: _tcod_route(path.Pathfinder(graph), a, b)}


def _tcod_route(finder, a, b):
    finder.add_root(a)
    return finder.path_to(b)


def skimage(workload):
    from skimage.graph import MCP

    if workload.diagonal:
        return {}
    finder = MCP(np.where(workload.costs, workload.costs, -1.0), fully_connected=False)

    def find(a, b):
        finder.find_costs([a], [b])
        return finder.traceback(b)

    return {"MCP": find}


def pyastar2d(workload):
    from pyastar2d import astar_path

    weights = np.where(workload.costs, workload.costs, np.inf).astype(np.float32)
    return {} if workload.diagonal else {"astar": lambda a, b: astar_path(weights, a, b)}


def dijkstra3d(workload):
    from dijkstra3d import binary_dijkstra, dijkstra

    if workload.diagonal:
        return {}
    weights = np.asfortranarray(np.where(workload.costs, workload.costs, np.inf), np.float32)
    searches = {
        "dijkstra": lambda a, b: dijkstra(weights, a, b, connectivity=4),
        "compass": lambda a, b: dijkstra(
            weights, a, b, connectivity=4, compass=True, compass_norm=1
        ),
        "bidirectional": lambda a, b: dijkstra(weights, a, b, connectivity=4, bidirectional=True),
    }
    if workload.uniform:
        floor = np.asfortranarray(workload.costs, bool)
        searches["binary"] = lambda a, b: binary_dijkstra(floor, a, b, connectivity=4)
    return searches


PURE = {"pathfinding": pathfinding, "networkx": networkx}
COMPILED = {peer.__name__: peer for peer in (scipy, tcod, skimage, pyastar2d, dijkstra3d)}
ALL = {"plain": plain, "engine": engine} | PURE | COMPILED
