"""The routers' kernel: A* on compressed rows, with an estimate from landmarks.

A route may begin at any of several entrances and end at any of several exits, each with a cost of
its own. `_landmarks.py` says what the table means. Its entries are rounded, so the estimate is
admissible but not quite consistent, and a state may be expanded more than once.
"""

from heapq import heappop, heappush
from math import ceil, inf
from operator import sub
from typing import Any

from numpy import int64, uint16, uint64

from mazecore.kit.engines._runtime import compiled_as
from mazecore.search.loop import ROUNDING

LANDMARKS = 16
WIDTH = 2 * LANDMARKS
FAR = 65535  # the largest entry in the table
NO_ROUTE, HEAP_FULL = -1.0, -2.0
EXPANDED, STEPS = range(2)  # the places in `tally`
_NUDGE = 1 + 1e-10  # so that among equals, the state nearest the goal goes first


def search(
    graph: Any, work: Any, heap: Any, room: int, stamp: int, entrances: int, exits: int
) -> Any:
    """The least cost, or NO_ROUTE, or HEAP_FULL. The entrances and then the exits are in `ends`.

    The goal is one more state, with the last number. `parents` leads back from it, to -1.
    """
    offsets, targets, costs, table, zones, unit, slack = graph
    best, parents, marks, last_costs, aim, ends, end_costs, tally = work
    goal, scale = len(offsets) - 1, unit * (1.0 if slack else _NUDGE)
    tally[EXPANDED] = 0
    if not may_reach(zones, ends, entrances, exits):
        return NO_ROUTE
    take_aim(table, unit, ends, end_costs, entrances, exits, aim)
    for at in range(entrances, entrances + exits):
        last_costs[ends[at]] = end_costs[at]
    for at in range(entrances):
        state, cost = ends[at], end_costs[at]
        marks[state], parents[state], best[state] = stamp, -1, cost
        heappush(heap, (cost + max(gap(aim, table, state) - slack, 0) * scale, 0, state))
    waiting, expanded, least, outcome = entrances, 0, inf, NO_ROUTE
    while waiting:
        _, _, here = heappop(heap)
        waiting -= 1
        if here == goal:
            outcome = least
            break
        if marks[here] > stamp:  # expanded, and not reached more cheaply since
            continue
        marks[here], so_far = stamp + 1, best[here]
        expanded += 1
        first, end = offsets[here], offsets[here + 1]
        if waiting + end - first >= room:
            outcome = HEAP_FULL
            break
        if so_far + last_costs[here] < least:
            least, parents[goal] = so_far + last_costs[here], here
            heappush(heap, (least, 0, goal))
            waiting += 1
        for move in range(first, end):
            there, cost = targets[move], so_far + costs[move]
            if marks[there] < stamp or cost < best[there] * ROUNDING:
                marks[there], parents[there], best[there] = stamp, here, cost
                heappush(heap, (cost + max(gap(aim, table, there) - slack, 0) * scale, 0, there))
                waiting += 1
    for at in range(entrances, entrances + exits):
        last_costs[ends[at]] = inf
    tally[EXPANDED] = expanded
    return outcome


def may_reach(zones: Any, ends: Any, entrances: int, exits: int) -> Any:
    """False only if no route leads from the first entrance to the first exit."""
    if not (entrances and exits):
        return False
    a, b = 3 * ends[0], 3 * ends[entrances]
    reached_from, leads_to = zones[a + 1], zones[b + 2]
    return (
        zones[a] == zones[b]
        and reached_from & zones[b + 1] == reached_from
        and leads_to & zones[a + 2] == leads_to
    )


def take_aim(
    table: Any, unit: float, ends: Any, end_costs: Any, entrances: int, exits: int, aim: Any
) -> None:
    """Fill `aim` with the row that the goal would have in the table."""
    for column in range(LANDMARKS):
        aim[column], aim[LANDMARKS + column] = FAR, 0
    for at in range(entrances, entrances + exits):
        row, units = ends[at] * WIDTH, min(end_costs[at] / unit, FAR)
        down, up = int(units), ceil(units)
        for column in range(LANDMARKS):
            aim[column] = min(aim[column], table[row + column] + down)
        for column in range(LANDMARKS, WIDTH):
            aim[column] = max(aim[column], table[row + column] - up)


def _gap_by_a_loop(aim: Any, table: Any, state: int) -> Any:
    """With unsigned numbers of fixed sizes, this compiles to a few vector instructions."""
    row, most = uint64(state * WIDTH), uint16(0)
    for column in range(WIDTH):
        ahead, here = aim[uint64(column)], table[row + uint64(column)]
        most = max(most, uint16(max(ahead, here) - here))
    return int64(most)


@compiled_as(_gap_by_a_loop)
def gap(aim: Any, table: Any, state: int) -> Any:
    """The most by which the goal's row is above this state's."""
    return max(map(sub, aim, table[state * WIDTH : state * WIDTH + WIDTH]))


def trace_back(parents: Any, states: Any) -> int:
    """Fill `states` with those of the route, the last first. Returns how many they are."""
    count, here = 0, parents[len(parents) - 1]
    while here >= 0:
        states[count] = here
        count, here = count + 1, parents[here]
    return count


def _in_eight_bytes(number: int) -> Any:
    return int64(number)


@compiled_as(_in_eight_bytes)
def whole(number: int) -> int:
    """The number. A compiler gives it one type, and so compiles what it is passed to only once."""
    return number
