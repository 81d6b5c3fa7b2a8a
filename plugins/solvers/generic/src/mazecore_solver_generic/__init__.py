from collections.abc import Callable
from typing import Any

from attrs import evolve, frozen

from mazecore import (
    Fringe,
    GoalTest,
    Maze,
    Promises,
    Queue,
    Result,
    Revisit,
    S,
    Watcher,
    fringe_search,
)
from mazecore.kit.solvers._rule_options import goal_test_option, revisit_option
from mazecore_solver_generic.guard import Guard


@frozen
class Generic:
    """The search loop with the fringe that --fringe names: a queue, if it names none.

    With the default rules it is complete for any fringe that loses no node. If the fringe does
    lose some and no route is found, it gives up rather than call the goal unreachable. Nodes
    carry the maze's estimate, if it has one.
    """

    fringe: Callable[[], Fringe[Any]] = Queue
    revisit: Revisit = revisit_option("until-expanded")
    goal_test: GoalTest = goal_test_option("removed")

    takes_fringe = True

    @property
    def promises(self) -> Promises:
        """Those of the fringe, if it makes any. They hold for the safe rules only."""
        theirs: Promises = getattr(self.fringe(), "promises", Promises(complete=True))
        if self.revisit == "until-expanded" and self.goal_test == "removed":
            return theirs
        return evolve(theirs, fewest_steps=False, least_cost=False)

    def __call__(
        self, maze: Maze[S], *, watch: Watcher[S] | None = None, limit: int | None = None
    ) -> Result[S]:
        fringe: Guard[S] = Guard(self.fringe())
        result = fringe_search(
            maze,
            fringe,
            revisit=self.revisit,
            goal_test=self.goal_test,
            estimate=getattr(maze, "estimate", None),
            watch=watch,
            limit=limit,
        )
        # Under the rule `cheaper`, a state is expanded only if its cheapest node comes out.
        cheapest_only = self.revisit == "cheaper"
        if result.status == "unreachable" and (lost := fringe.lost(cheapest_only=cheapest_only)):
            why = (
                f"the fringe {fringe.name} lost {len(lost)} of the states added, such as {lost[0]}"
            )
            return evolve(result, status="gave-up", message=why)
        return result
