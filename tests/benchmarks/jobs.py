"""Two jobs against one, on a long run of `maze bench`. Run it on an idle machine.

    python tests/benchmarks/jobs.py [FILE.scen]

The default list is lak304d from ../shared/mazes. Without it, mazes are generated.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

LAK304D = Path(__file__).parents[3] / "shared" / "mazes" / "movingai" / "lak304d.map.scen"
GENERATED = ["--generate", "caves", "--sizes", "200", "--seeds", "100"]


def timed(inputs, jobs):
    """The seconds that the whole command takes, start-up included."""
    words = ["bench", *inputs, "--solver", "astar", "--engine", "python"]
    command = [sys.executable, "-m", "mazecore", *words, "--jobs", str(jobs), "--json"]
    began = perf_counter()
    summary = json.loads(subprocess.check_output(command))
    seconds = perf_counter() - began
    counts = ", ".join(f"{summary[key]} {key}" for key in ("queries", "wrong", "failed"))
    print(f"--jobs {jobs}: {seconds:.1f} s ({counts})", flush=True)
    return seconds


if __name__ == "__main__":
    inputs = sys.argv[1:] or ([str(LAK304D)] if LAK304D.exists() else GENERATED)
    one, two = timed(inputs, 1), timed(inputs, 2)
    print(f"two jobs are {one / two:.2f} times as fast as one, on {os.cpu_count()} cores")
