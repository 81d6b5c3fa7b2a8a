from collections.abc import Callable
from typing import Any

from attrs import frozen

from mazecore.kit.heuristics.true_costs import TrueCosts


@frozen
class Exact:
    """The true cost to the nearest goal. It shows the best that A* can do: go straight there.

    Finding it takes a search of the whole maze, backwards, so it saves no time.
    """

    def __call__(self, maze: Any) -> Callable[[Any], float]:
        true_costs = TrueCosts(maze)
        return true_costs.to(true_costs.goals)
