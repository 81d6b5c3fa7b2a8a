from collections.abc import Callable
from math import inf
from typing import Any

from attrs import frozen

from mazecore import option
from mazecore.kit.heuristics.true_costs import TrueCosts


@frozen
class Landmarks:
    """Bound the cost by the triangle inequality, from true costs to and from a few far states.

    It is consistent, and needs no geometry. Each landmark takes two searches of the whole maze.
    """

    landmarks: int = option(4, "How many landmarks to choose.", least=1, most=64)

    def __call__(self, maze: Any) -> Callable[[Any], float]:
        true_costs = TrueCosts(maze)
        goals, from_start = true_costs.goals, true_costs.away_from([maze.start])
        apart = {state: from_start(state) for state in true_costs.states if from_start(state) < inf}
        bounds = []
        for _ in range(self.landmarks if goals else 0):
            landmark = max(apart, key=apart.__getitem__)  # the furthest from all so far
            to, away = true_costs.to([landmark]), true_costs.away_from([landmark])
            bounds.append((to, max(map(to, goals)), away, min(map(away, goals))))
            apart = {state: min(cost, away(state), to(state)) for state, cost in apart.items()}

        def estimate(state: Any) -> float:
            best = 0.0
            for to, goal_to_landmark, away, landmark_to_goal in bounds:
                if goal_to_landmark < inf:
                    best = max(best, to(state) - goal_to_landmark)
                if away(state) < inf:
                    best = max(best, landmark_to_goal - away(state))
            return best

        return estimate
