"""One query on a maze's own states."""

from typing import Any

from mazecore.kit.routers._search import STEPS, search, trace_back


def find(
    graph: Any, work: Any, more: Any, heap: Any, room: int, stamp: int, start: int, goal: int,
    tracing: bool,
) -> Any:  # fmt: skip
    """What `search` gives. If `tracing`, `moves` is filled with the route's, the last first."""
    offsets, targets, costs, _, _, _, _ = graph
    _, parents, _, _, _, ends, _, tally = work
    (moves,) = more
    ends[0], ends[1] = start, goal
    cost = search(graph, work, heap, room, stamp, 1, 1)
    if tracing and cost >= 0:
        tally[STEPS] = trace_back(parents, moves) - 1
        for step in range(tally[STEPS]):  # each state gives way to the cheapest move into it
            here, before, chosen = moves[step], moves[step + 1], -1
            for move in range(offsets[before], offsets[before + 1]):
                if targets[move] == here and (chosen < 0 or costs[move] < costs[chosen]):
                    chosen = move
            moves[step] = chosen
    return cost
