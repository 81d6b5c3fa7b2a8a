"""How long a large picture takes to load.

    python tests/benchmarks/picture_loading.py [PICTURE]

With no picture it draws one of 2001 by 1941 tiles, one pixel each. Every load is in a new
process, so that the imports are counted.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

RUNS = 5
LOAD = """
import sys, time
wall, cpu = time.perf_counter(), time.process_time()
import mazecore
grid = mazecore.load(sys.argv[1])
print(grid.rows, grid.cols, time.perf_counter() - wall, time.process_time() - cpu)
"""


def draw(path, rows=1000, cols=970):
    """A binary-tree maze: each cell opens up or to the left."""
    up = np.random.default_rng(0).random((rows, cols)) < 0.5
    up[:, 0], up[0] = True, False
    floor = np.zeros((2 * rows + 1, 2 * cols + 1), bool)
    floor[1::2, 1::2], floor[:-1:2, 1::2], floor[1::2, :-1:2] = True, up, ~up
    floor[-1, -2] = True  # the way out; the first cell's opening is the way in
    Image.fromarray(floor).save(path)


def measure(path):
    command = [sys.executable, "-W", "ignore", "-c", LOAD, str(path)]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(RUNS)]
    rows, cols, walls, cpus = zip(*runs, strict=True)
    wall, cpu = median(map(float, walls)), median(map(float, cpus))
    print(
        f"{path.name}: {rows[0]}x{cols[0]} in {wall:.2f} s ({cpu:.2f} s of CPU), median of {RUNS}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            measure(Path(sys.argv[1]))
        else:
            draw(drawn := Path(folder, "drawn.png"))
            measure(drawn)
