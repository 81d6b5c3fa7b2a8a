"""What a small job costs: starting `maze`, and a short query on a huge map. Run by hand.

python tests/benchmarks/overheads.py
"""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from time import perf_counter

from mazecore import Grid, distance_field, solve

ENGINES = ["python", "flat", *["numba"] * bool(find_spec("mazecore_engine_numba"))]


def seconds(function, *arguments, **options):
    began = perf_counter()
    function(*arguments, **options)
    return perf_counter() - began


def start_up():
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | {"check": True}
    commands = (
        [Path(sys.executable).with_name("maze"), "run"],
        [sys.executable, "-c", "import typer, attrs, pluggy"],
    )
    rounds = [[seconds(subprocess.run, each, **quiet) for each in commands] for _ in range(41)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"maze run {ours * 1000:.0f} ms, libraries {theirs * 1000:.0f} ms: {ours / theirs:.2f}\n")


def short_queries():
    print(f"| A* for 20 steps, in microseconds | {' | '.join(ENGINES)} |")
    print("|---" * (len(ENGINES) + 1) + "|")
    for side in (100, 1000, 8000):
        room = Grid(side, side)

        def ask(at, engine, room=room):
            solve(room.replace(start=(at, at), goals=[(at + 10, at + 10)]), "astar", engine=engine)

        places = [n * 7919 % (side - 10) for n in range(501)]
        times = [median(seconds(ask, at, engine) for at in places) for engine in ENGINES]
        print(f"| {side}x{side} | {' | '.join(f'{time * 1e6:.0f}' for time in times)} |")


def fields():
    room = Grid(1000, 1000, start=(500, 500))
    for engine in ENGINES:
        time = median(seconds(distance_field, room, engine=engine) for _ in range(3))
        print(f"distance field of 1000x1000, {engine}: {time:.3f} s")


if __name__ == "__main__":
    start_up()
    short_queries()
    fields()
