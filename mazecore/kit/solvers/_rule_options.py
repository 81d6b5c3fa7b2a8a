"""The loop's two rules as options, for the solvers that let the user change them."""

from __future__ import annotations

from mazecore import GoalTest, Revisit, option


def revisit_option(default: Revisit) -> Revisit:
    return option(default, "When a state that was added before may be added again.")


def goal_test_option(default: GoalTest) -> GoalTest:
    return option(default, "Notice a goal as it is added to the fringe, or as it is removed.")
