"""The solution. Keep it from the class."""

from collections import deque
from heapq import heappop, heappush
from itertools import count


def depth_first(maze):
    return _take_in_turn(maze, deque.pop)


def breadth_first(maze):
    return _take_in_turn(maze, deque.popleft)


def uniform_cost(maze):
    return _best_first(maze, lambda state: 0)


def a_star(maze):
    return _best_first(maze, maze.estimate)


def tour_estimate(state, maze):
    """The way to the nearest goal that is left, plus a spanning tree of those goals."""
    outside = {goal: _apart(state.state, goal) for goal in state.left}
    total, is_first = 0, True
    while outside:
        nearest = min(outside, key=outside.get)
        total += outside.pop(nearest)
        for goal, known in outside.items():
            outside[goal] = _apart(nearest, goal) if is_first else min(known, _apart(nearest, goal))
        is_first = False
    return total


def _apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _take_in_turn(maze, take):
    fringe, expanded = deque([[maze.start]]), set()
    while fringe:
        route = take(fringe)
        state = route[-1]
        if maze.is_goal(state):
            return route
        if state not in expanded:
            expanded.add(state)
            fringe.extend([*route, to] for _, to, _ in maze.moves(state) if to not in expanded)
    return None


def _best_first(maze, estimate):
    tickets = count()  # they settle ties, so that routes are never compared
    fringe, expanded = [(0, next(tickets), 0, [maze.start])], set()
    while fringe:
        _, _, cost, route = heappop(fringe)
        state = route[-1]
        if maze.is_goal(state):
            return route
        if state not in expanded:
            expanded.add(state)
            for _, to, price in maze.moves(state):
                priority = cost + price + estimate(to)
                heappush(fringe, (priority, next(tickets), cost + price, [*route, to]))
    return None
