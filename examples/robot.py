"""A round robot crosses a lab by its map, meets a crate that is not on it, and plans again."""

from math import dist
from pathlib import Path

import mazecore
from mazecore_solver_d_star_lite import Planner

MAP = Path(__file__).with_name("mazes") / "lab.yaml"
RADIUS, SENSOR_RANGE = 0.15, 6  # in metres, and in cells
CRATE = [(row, col) for row in range(4, 12) for col in range(26, 29)]


def drive():
    """Yield each position of the robot, and the plan that it is following."""
    known = mazecore.load(MAP, start_xy=(-1.5, 0.7), goal_xy=(1.5, 0.7))
    planner = Planner(mazecore.transform(known, "size", radius=RADIUS))
    plan, unseen = planner.route(), set(CRATE)
    while plan.steps:
        here = plan.path[1]
        planner.move_to(here)
        if seen := {cell for cell in unseen if dist(cell, here) <= SENSOR_RANGE}:
            unseen -= seen
            planner.change(walls=seen)
        plan = planner.route()
        yield here, plan


if __name__ == "__main__":
    metres = mazecore.load(MAP).origin.frame.metres
    for here, plan in drive():
        if plan.expanded:
            print(f"at {metres(here)}: expanded {plan.expanded}, {plan.steps} steps to go")
    print(f"arrived at {metres(here)}" if plan.status == "solved" else "there is no way through")
