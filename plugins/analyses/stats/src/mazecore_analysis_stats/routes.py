"""Counting the routes of least cost."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from math import isclose
from operator import attrgetter
from typing import Any

from mazecore import Graph, Move, Priority, note
from mazecore.kit.analyses.junctions import JunctionGraph
from mazecore.kit.analyses.network import explore

# The same costs added in another order can differ in their last digits.
_ROUNDING = 1e-12


def shortest_routes(graph: Graph[Any] | JunctionGraph) -> tuple[float | None, int | None]:
    """The least cost of a route, and how many routes have it. A route ends at its first goal."""
    start, ends = graph.start, set(graph.goals)

    def onward(state: Any) -> list[Move[Any]]:
        return [] if state in ends else graph.moves(state)

    settled = explore(start, onward, Priority(attrgetter("cost")), "cheaper")
    goals = [goal for goal in graph.goals if goal in settled]
    if not goals:
        return None, 0
    least = min(settled[goal].cost for goal in goals)
    goals = [goal for goal in goals if isclose(settled[goal].cost, least, rel_tol=_ROUNDING)]

    # A move lies on a cheapest route to its target if it costs just the difference of the two.
    sources: dict[Any, list[Any]] = {state: [] for state in settled}
    for state, node in settled.items():
        for _, to, cost in onward(state):
            tight = isclose(node.cost + cost, settled[to].cost, rel_tol=_ROUNDING)
            if tight and to not in (state, start):
                sources[to].append(state)

    useful: dict[Any, list[Any]] = {}
    waiting = goals.copy()
    while waiting:
        if (state := waiting.pop()) not in useful:
            useful[state] = sources[state]
            waiting += sources[state]
    try:
        _, *after_start = TopologicalSorter(useful).static_order()
    except CycleError:
        note("the shortest routes are not counted: they pass a loop of moves that cost nothing.")
        return least, None

    # The routes from a state are those from the states after it. Spent counts can be huge: pop.
    routes = Counter(goals)
    for state in reversed(after_start):
        count = routes.pop(state)
        for source in useful[state]:
            routes[source] += count
    return least, routes[start]
