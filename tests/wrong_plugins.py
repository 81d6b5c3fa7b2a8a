"""Plugins with the mistakes that people really make. `maze check` must catch each one."""

import heapq
import queue
import random
from collections import deque
from operator import attrgetter

from attrs import evolve

from mazecore import (
    Event,
    FringeSearch,
    Grid,
    Node,
    Priority,
    Promises,
    Queue,
    Result,
    Stack,
    fringe_search,
)

BEST = Promises(complete=True, least_cost=True)


def bfs(maze, watch, limit):
    return fringe_search(maze, Queue(), revisit="never", watch=watch, limit=limit)


class RightDijkstra(FringeSearch):
    promises = BEST

    def fringe(self):
        return Priority(attrgetter("cost"))


class MarksOnAdding(RightDijkstra):
    revisit = "never"


class StopsOnSight(RightDijkstra):
    goal_test = "added"


class RanksByLastMove(RightDijkstra):
    def fringe(self):
        return Priority(lambda node: node.cost - node.parent.cost if node.parent else 0)


class ManhattanEverywhere:
    """Right with four directions and unit costs, too high with diagonals."""

    promises = evolve(BEST, needs=("grid",))

    def __call__(self, maze, *, watch=None, limit=None):
        def estimate(p):
            far = (abs(p[0] - g[0]) + abs(p[1] - g[1]) for g in maze.goals)
            return min(far, default=0) * maze.cheapest

        fringe = Priority(lambda node: node.cost + node.estimate)
        return fringe_search(maze, fringe, estimate=estimate, watch=watch, limit=limit)


class DoublesTheEstimate(FringeSearch):
    promises = evolve(BEST, needs=("estimate",))

    def fringe(self):
        return Priority(lambda node: node.cost + 2 * node.estimate)


class StackForFewestSteps(FringeSearch):
    promises = Promises(complete=True, fewest_steps=True)

    def fringe(self):
        return Stack()


class ThroughWalls:
    promises = Promises(needs=("grid",))

    def __call__(self, maze, *, watch=None, limit=None):
        return bfs(Grid(maze.rows, maze.cols, start=maze.start, goals=maze.goals), watch, limit)


class Backwards:
    def __call__(self, maze, *, watch=None, limit=None):
        result = bfs(maze, watch, limit)
        return evolve(result, path=result.path[::-1])


class StepsAsCost:
    def __call__(self, maze, *, watch=None, limit=None):
        result = bfs(maze, watch, limit)
        return evolve(result, cost=result.steps)


class CountsTheGoal:
    def __call__(self, maze, *, watch=None, limit=None):
        result = bfs(maze, watch, limit and limit - 1)
        return evolve(result, expanded=result.expanded + (result.status == "solved"))


class IgnoresTheLimit:
    def __call__(self, maze, *, watch=None, limit=None):
        return bfs(maze, watch, None)


class UnreachableAtTheLimit:
    def __call__(self, maze, *, watch=None, limit=None):
        result = bfs(maze, watch, limit)
        return result if result.path else evolve(result, status="unreachable")


class Silent:
    def __call__(self, maze, *, watch=None, limit=None):
        return bfs(maze, None, limit)


class FirstGoalOnly:
    promises = Promises(complete=True, needs=("grid",))

    def __call__(self, maze, *, watch=None, limit=None):
        return bfs(maze.replace(goals=maze.goals[:1]), watch, limit)


class IgnoresTheSeed:
    def __init__(self, seed=None):
        self.seed = seed

    def __call__(self, maze, *, watch=None, limit=None):
        return fringe_search(maze, Priority(lambda _: random.random()), watch=watch, limit=limit)


class Forgetful:
    promises = Promises(complete=True)

    def __call__(self, maze, *, watch=None, limit=None):
        node = Node(maze.start)
        while not maze.is_goal(node.state):
            moves = list(maze.moves(node.state))
            if not moves:
                return Result.unreachable(maze, 1)
            node = Node(moves[0][1])
        return bfs(maze, watch, limit)


class WaitsForever:
    def __call__(self, maze, *, watch=None, limit=None):
        return queue.PriorityQueue().get()


class Recursive:
    promises = Promises(complete=True)

    def __call__(self, maze, *, watch=None, limit=None):
        seen = set()

        def go(node):
            if maze.is_goal(node.state):
                return node
            if node.state in seen or len(seen) == limit:
                return None
            seen.add(node.state)
            if watch:
                watch(Event.of("visit", node))
            for move in maze.moves(node.state):
                if found := go(node.child(*move)):
                    return found
            return None

        if goal := go(Node(maze.start)):
            if watch:
                watch(Event.of("goal", goal))
            return Result.solved(goal, len(seen))
        return (Result.gave_up if len(seen) == limit else Result.unreachable)(maze, len(seen))


class ReturnsAList:
    def __call__(self, maze, *, watch=None, limit=None):
        return list(bfs(maze, watch, limit).path)


class RightFringe:
    def __init__(self):
        self.nodes = deque()

    def push(self, node):
        self.nodes.append(node)

    def pop(self):
        return self.nodes.popleft()

    def __len__(self):
        return len(self.nodes)


class DropsANode(RightFringe):
    def __init__(self):
        self.nodes = deque(maxlen=2)


class NeverRemoves(RightFringe):
    def pop(self):
        return self.nodes[0]


class ForgetsToReturn(RightFringe):
    def pop(self):
        self.nodes.pop()


class ReturnsTheState(RightFringe):
    def pop(self):
        return self.nodes.pop().state


class Invents(RightFringe):
    def pop(self):
        return Node(self.nodes.pop().state)


class ComparesNodes(RightFringe):
    def __init__(self):
        self.nodes = []

    def push(self, node):
        heapq.heappush(self.nodes, (node.cost, node))

    def pop(self):
        return heapq.heappop(self.nodes)[1]


class QueueForLeastCost(RightFringe):
    promises = BEST


class NoLength:
    def push(self, node): ...

    def pop(self): ...


class SharesItsList(RightFringe):
    nodes = deque()  # noqa: RUF012

    def __init__(self): ...


class ChangesTheCost(RightFringe):
    def push(self, node):
        node.cost += 1
        super().push(node)


class ForgetsToSayItNeedsAnEstimate(FringeSearch):
    promises = BEST

    def fringe(self):
        return Priority(lambda node: node.cost + 2 * node.estimate)


def takes_only_a_maze(maze):
    return bfs(maze, None, None)
