from typing import Any

from attrs import frozen

from mazecore import option


@frozen
class AllGoals:
    """Visit every goal, in any order. A state is a position and the goals that are left.

    This is the travelling salesman's problem, so the work can double with each further goal.
    """

    max_work: int = option(
        2_000_000,
        "Stop a search after about this many expansions, before memory runs out.",
        least=1,
    )

    def __call__(self, maze: Any) -> Any:
        from mazecore_transform_all_goals.view import EveryGoal

        return EveryGoal(maze, self.max_work)
