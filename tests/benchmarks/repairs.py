"""What D* Lite expands to repair a route, as a share of what a fresh A* expands."""

from random import Random
from statistics import median

import numpy as np

import mazecore
from mazecore_solver_d_star_lite import Planner

SIDE, REPAIRS = 512, 40

for density, diagonal in ((0.25, "never"), (0.25, "clear"), (0.05, "clear")):
    random, walls = Random(1), np.random.default_rng(1).random((SIDE, SIDE)) < density
    walls[:3, :3] = walls[-3:, -3:] = False
    ends = {"start": (0, 0), "goals": [(SIDE - 1, SIDE - 1)]}
    planner = Planner(mazecore.Grid.from_array(walls, diagonal=diagonal, **ends))
    route, shares = planner.route(), []
    while len(shares) < REPAIRS and (route.steps or 0) > 20:
        planner.move_to(route.path[5])
        planner.change(walls=[route.path[5 + random.randint(2, 6)]])  # on the route, just ahead
        route = planner.route()
        fresh = mazecore.solve(planner.maze.replace(start=planner.position), "astar")
        shares.append(route.expanded / fresh.expanded)
    print(
        f"{density:.0%} walls, diagonal {diagonal}: over {len(shares)} repairs, "
        f"the median is {median(shares):.2%} and the most {max(shares):.0%}"
    )
