"""A still picture of a whole search against one of the route alone, and a window on a huge grid.

    python tests/benchmarks/still_pictures.py [MAZE]

The default maze is braid2k from ../shared/mazes. Times are CPU seconds of whole commands.
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

BRAID2K = Path(__file__).parents[3] / "shared" / "mazes" / "images" / "braid2k.png"
WINDOW = """
import sys, mazecore
room = mazecore.Grid(8000, 8000, start=(4000, 4000), goals=[(4010, 4010)])
mazecore.render(room, to=sys.argv[1])
"""


def measure(what, *words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-W", "ignore", *words], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{what}: {seconds:.1f} s, at most {after.ru_maxrss // 1024} MB", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name in ("route.txt", "route.png"):
            measure(f"20 steps on 8000x8000, as {name}", "-c", WINDOW, f"{folder}/{name}")
        maze = sys.argv[1] if sys.argv[1:] else str(BRAID2K)
        run = ["-m", "mazecore", "run", maze, "-o", f"{folder}/search.png"]
        measure("the route alone", *run, "--route-only")
        measure("the whole search", *run)
