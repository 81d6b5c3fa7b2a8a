"""A sample submission with two of the usual mistakes, and a weak heuristic."""

from collections import deque
from heapq import heappop, heappush
from itertools import count


def depth_first(maze, route=None, seen=None):
    route, seen = route or [maze.start], seen or {maze.start}
    if maze.is_goal(route[-1]):
        return route
    for _, state, _ in maze.moves(route[-1]):
        if state not in seen:
            seen.add(state)
            if found := depth_first(maze, [*route, state], seen):
                return found
    return None


def breadth_first(maze):
    fringe, seen = deque([[maze.start]]), set()
    while fringe:
        route = fringe.popleft()
        if maze.is_goal(route[-1]):
            return route
        seen.add(route[-1])
        for _, state, _ in maze.moves(route[-1]):
            if state not in seen:
                fringe.append([*route, state])
    return None


def uniform_cost(maze, estimate=lambda state: 0):
    tickets = count()
    fringe, seen = [(0, next(tickets), [maze.start])], set()
    while fringe:
        cost, _, route = heappop(fringe)
        if maze.is_goal(route[-1]):
            return route
        if route[-1] not in seen:
            seen.add(route[-1])
            for _, state, price in maze.moves(route[-1]):
                heappush(fringe, (cost + price + estimate(state), next(tickets), [*route, state]))
    return None


def a_star(maze):
    return uniform_cost(maze, maze.estimate)


def tour_estimate(state, maze):
    row, col = state.state
    return max((abs(row - r) + abs(col - c) for r, c in state.left), default=0)
