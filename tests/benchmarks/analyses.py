"""Do the linear analyses take ten times as long on ten times the tiles? Run by hand.

    python tests/benchmarks/analyses.py

The mazes are perfect ones, and the same with one wall in ten knocked through. Then whole commands
are timed on an open room, which has no corridors to reduce.
"""

import gc
import os
import platform
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import mazecore
from mazecore import Grid

SIDES = (317, 1001)  # 100,489 and 1,002,001 tiles
ANALYSES = ("junctions", "regions", "stats")


def perfect(side):
    return mazecore.to_tiles(mazecore.generate("backtracker", side // 2, side // 2, seed=1))


def with_loops(grid):
    random, floor = Random(1), bytearray(grid.floor)
    for row in range(1, grid.rows - 1):
        for col in range(1 + row % 2, grid.cols - 1, 2):
            floor[row * grid.cols + col] |= random.random() < 0.1
    return Grid(grid.rows, grid.cols, floor, start=grid.start, goals=grid.goals)


def seconds(maze, analysis):
    """The least CPU time of three runs."""
    times = []
    for _ in range(3):
        gc.collect()
        began = process_time()
        mazecore.analyze(maze, analysis)
        times.append(process_time() - began)
    return min(times)


def children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def command_seconds(*words):
    """The least CPU time of three runs."""
    times = []
    for _ in range(3):
        began = children_seconds()
        subprocess.run([sys.executable, "-m", "mazecore", *words], capture_output=True, check=True)
        times.append(children_seconds() - began)
    return min(times)


def open_rooms():
    with TemporaryDirectory() as folder:
        for side, commands in (
            (1001, ("run --solver bfs", "run --solver bfs --renderer json")),
            (1001, ("analyze regions", "analyze stats")),
            (101, ("analyze walk-odds",)),
        ):
            room = Path(folder, "room.txt")
            mazecore.save(Grid(side, side, start=(0, 0), goals=[(side - 1, side - 1)]), room)
            for command in commands:
                print(f"{command}, {side}x{side}: {command_seconds(*command.split(), room):.2f}")


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}; CPU seconds\n")
    print(f"| maze | analysis | {' | '.join(f'{side}x{side}' for side in SIDES)} | ratio |")
    print("|---|---|---|---|---|")
    mazes = [perfect(side) for side in SIDES]
    for kind, pair in (("perfect", mazes), ("with loops", list(map(with_loops, mazes)))):
        for analysis in ANALYSES:
            small, large = (seconds(maze, analysis) for maze in pair)
            print(f"| {kind} | {analysis} | {small:.2f} | {large:.2f} | {large / small:.1f} |")


if __name__ == "__main__":
    main()
    open_rooms()
