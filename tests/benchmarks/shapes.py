"""Making 250,000 cells of each shape: python tests/benchmarks/shapes.py [GENERATOR ...]

Each figure is the least CPU time of three runs, and then its ratio to the squares.
"""

import sys
from time import process_time

import mazecore

SIZES = {"square": 500, "hex": 500, "triangle": 500, "polar": 294}  # 294 rings: 250,939 cells


def seconds(generator, shape, seed):
    began = process_time()
    mazecore.generate(generator, SIZES[shape], SIZES[shape], shape=shape, seed=seed)
    return process_time() - began


def main(*generators):
    print(f"{'generator':15}" + "".join(f"{shape:>14}" for shape in SIZES))
    for generator in generators or ("binary-tree", "backtracker", "prim", "kruskal", "wilson"):
        times = [min(seconds(generator, shape, seed) for seed in range(3)) for shape in SIZES]
        cells = (f"{time:.2f} s ({time / times[0]:.1f})" for time in times)
        print(f"{generator:15}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
