"""Kernels that search a contraction hierarchy.

Each row keeps only its links to states of higher rank. A cheapest route climbs such links from the
start and comes down them to the goal, so two small searches find it. They share one heap, in which
the state n is 2n for the search from the start, and 2n + 1 for that from the goal.
"""

from heapq import heappop, heappush
from math import inf
from typing import Any

from mazecore.kit.engines._runtime import clear, whole
from mazecore.kit.routers._index import EXPANDED, MEETING, NO_ROUTE
from mazecore.kit.routers._zones import may_reach


def search(graph: Any, work: Any, heap: Any, stamp: int, entrances: int, exits: int) -> Any:
    """The least cost from any entrance to any exit, or NO_ROUTE.

    `ends` has the entrances and then the exits, and `end_costs` what it costs to use each.
    """
    offsets, targets, costs, _, _, zones = graph
    best, parents, marks, ends, end_costs, _, _, tally = work
    tally[EXPANDED] = 0
    if not (entrances and exits and may_reach(zones, ends[0], ends[entrances])):
        return NO_ROUTE
    clear(heap)
    waiting, expanded, least = entrances + exits, 0, inf
    for at in range(waiting):
        row = 2 * ends[at] + (at >= entrances)
        marks[row], parents[row], best[row] = stamp, -1, end_costs[at]
        heappush(heap, (end_costs[at], 0, row))
    while waiting:
        _, _, here = heappop(heap)
        waiting -= 1
        if marks[here] > stamp:
            continue
        marks[here], so_far, opposite = stamp + 1, best[here], here ^ 1
        if so_far >= least:
            break
        if marks[opposite] >= stamp and so_far + best[opposite] < least:
            least, tally[MEETING] = so_far + best[opposite], here >> 1
        # If it is cheaper to come down to this state from above, no cheapest route climbs by it.
        for link in range(offsets[opposite], offsets[opposite + 1]):
            above = targets[link] ^ 1
            if marks[above] >= stamp and best[above] + costs[link] < so_far:
                break
        else:
            expanded += 1
            for link in range(offsets[here], offsets[here + 1]):
                there, cost = whole(targets[link]), so_far + costs[link]
                if cost < least and (marks[there] < stamp or cost < best[there]):
                    marks[there], parents[there], best[there] = stamp, here, cost
                    heappush(heap, (cost, 0, there))
                    waiting += 1
    tally[EXPANDED] = expanded
    return least if least < inf else NO_ROUTE


def unpack(graph: Any, work: Any, states: Any) -> int:
    """Fill `states` with those of the route that `search` found. Returns how many they are."""
    _, parents, _, _, _, ahead, places, tally = work
    # `ahead` is a stack of the states still to come, with the exit at the bottom.
    top, row = 0, parents[2 * tally[MEETING] + 1]
    while row >= 0:
        top, row = top + 1, parents[row]
    row = 2 * tally[MEETING] + 1
    for at in range(top - 1, -1, -1):
        row = parents[row]
        ahead[at] = row >> 1
    row = 2 * tally[MEETING]
    while row >= 0:
        ahead[top] = row >> 1
        top, row = top + 1, parents[row]
    count = 0
    while top:
        state = whole(ahead[top - 1])
        middle = middle_of(graph, whole(states[count - 1]), state) if count else -1
        if middle >= 0:
            ahead[top] = middle
            top += 1
            continue
        if places[state] < count and states[places[state]] == state:  # a loop that costs nothing
            count = places[state]
        states[count], places[state] = state, count
        count, top = count + 1, top - 1
    return count


def middle_of(graph: Any, a: int, b: int) -> int:
    """The state that the cheapest link from a to b bypasses, or -1 if that is a move."""
    offsets, targets, costs, middles, ranks, _ = graph
    row, target = (2 * a, 2 * b) if ranks[a] <= ranks[b] else (2 * b + 1, 2 * a + 1)
    least, middle = inf, whole(-1)
    for link in range(offsets[row], offsets[row + 1]):
        if targets[link] == target and costs[link] < least:
            least, middle = costs[link], whole(middles[link])
    return middle
