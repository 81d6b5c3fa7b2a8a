"""The longest tick of a game while the engines step in by themselves: pauses.py [SECONDS]"""

import sys
from collections import defaultdict
from statistics import median
from time import perf_counter, sleep

import numpy as np

from mazecore import Grid, distance_field, solve

walls = np.random.default_rng(1).random((200, 200)) < 0.2
walls[100, 100] = walls[0, 0] = False
level = Grid.from_array(walls, diagonal="always", start=(0, 0), goals=[(100, 100)])
ticks, first = defaultdict(list), perf_counter()
while (began := perf_counter()) - first < float(sys.argv[1] if sys.argv[1:] else 10):
    field = distance_field(level, level.goals, towards=True)
    engine = solve(level).engine
    ticks[engine].append((began - first, perf_counter() - began))
    sleep(0.01)
for engine, each in ticks.items():
    times = [spent * 1000 for _, spent in each]
    print(f"{engine}, from {each[0][0]:.1f} s: first tick {times[0]:.0f} ms,", end=" ")
    print(f"median {median(times):.0f} ms, longest {max(times):.0f} ms")
