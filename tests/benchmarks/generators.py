"""How long each generator takes: python tests/benchmarks/generators.py [SIDE [NAME ...]]"""

import sys
from time import process_time

import mazecore

# A random walk takes minutes to cover a million cells.
LARGEST_SIDE = {"aldous-broder": 300}


def main(side="1000", *names):
    print(f"{'generator':15}{'size':>11}{'CPU seconds':>13}")
    for name in names or [plugin.name for plugin in mazecore.plugins("generator")]:
        size = int(side) if names else min(int(side), LARGEST_SIDE.get(name, int(side)))
        mazecore.generate(name, 1, 1)  # so that importing is not counted
        began = process_time()
        mazecore.generate(name, size, size, seed=1)
        print(f"{name:15}{f'{size}x{size}':>11}{process_time() - began:13.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
