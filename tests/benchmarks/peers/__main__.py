"""mazecore and its peers on the same mazes and queries: python tests/benchmarks/peers [FILE]...

FILEs are Moving AI scenario lists and pictures, to run besides the generated mazes. Every route
is costed from the array, and a search whose costs are not the least is named and left out.
"""

import argparse
import sys
from collections import defaultdict
from statistics import median

import numpy as np
from contenders import ALL, COMPILED, PURE
from measuring import measure
from timing import table
from workloads import workloads


def collect(workload, names, rounds):
    """Samples by contender and search. The contenders take turns, so that drift hits all alike."""
    samples = defaultdict(list)
    for _ in range(rounds):
        for name in names:
            found = measure(name, workload)
            if found is None:
                print(f"{name} is not installed, and is left out.", file=sys.stderr)
            for search, sample in (found or {}).items():
                samples[name, search].append(sample)
    least = np.min([each[0].costs for each in samples.values()], axis=0)
    for key, each in list(samples.items()):
        if not np.allclose(each[0].costs, least, rtol=1e-6):
            if key[0] in ("plain", "engine"):
                sys.exit(f"{key} gives {each[0].costs}, but the least costs are {least}.")
            print(
                f"{' '.join(key)} does not give the least costs, and is left out.", file=sys.stderr
            )
            del samples[key]
    return samples


def middle(samples, field):
    return median(getattr(sample, field) for sample in samples)


def best(samples, keys, field):
    return min(keys, key=lambda key: middle(samples[key], field))


def ratio(theirs, ours, field):
    """The ratio of the medians, and the lowest and highest ratio of single rounds."""
    rounds = [getattr(a, field) / getattr(b, field) for a, b in zip(theirs, ours, strict=True)]
    return (
        f"{middle(theirs, field) / middle(ours, field):.1f} ({min(rounds):.1f}-{max(rounds):.1f})"
    )


def plain_rows(name, samples):
    for search in ("bfs", "dijkstra", "astar"):
        peers = [(peer, search) for peer in PURE if (peer, search) in samples]
        if peers and (ours := samples.get(("plain", search))):
            whole, query = (samples[best(samples, peers, field)] for field in ("whole", "query"))
            share = middle(ours, "memory") / middle(whole, "memory")
            yield (
                name,
                search,
                f"{middle(ours, 'query') * 1000:.0f}",
                ratio(whole, ours, "whole"),
                f"{share:.2f}",
                ratio(query, ours, "query"),
            )


def engine_rows(name, samples, size):
    peers = [key for key in samples if key[0] in COMPILED]
    own = [key for key in samples if key[0] == "engine"]
    if peers and own:
        ours, theirs = best(samples, own, "query"), best(samples, peers, "query")
        whole = ratio(*(samples[best(samples, keys, "whole")] for keys in (peers, own)), "whole")
        memory = max(middle(samples[key], "memory") for key in own) / size
        query = f"{middle(samples[ours], 'query') * 1000:.2f}"
        yield (
            name,
            ours[1],
            query,
            " ".join(theirs),
            ratio(samples[theirs], samples[ours], "query"),
            whole,
            f"{memory:.1f}",
        )


def growth_rows(results):
    for name, large in results.items():
        small = results.get(name.replace("1M", "100k"))
        for search in ("bfs", "dijkstra", "astar") if name.endswith("1M") and small else ():
            keys = [(mode, search) for mode in ("plain", "engine")]
            if any(key in large for key in keys):
                ratios = [
                    ratio(large[key], small[key], "whole") if key in large else "" for key in keys
                ]
                yield name.split()[0], search, *ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="run the workloads whose name holds this")
    parser.add_argument("--contenders", default=",".join(ALL))
    arguments = parser.parse_args()
    results, plain, engine = {}, [], []
    for name, make in workloads(arguments.files).items():
        if arguments.only in name:
            workload = make()
            samples = results[name] = collect(
                workload, arguments.contenders.split(","), arguments.rounds
            )
            for key, each in samples.items():
                whole, query, memory = (
                    middle(each, field) for field in ("whole", "query", "memory")
                )
                print(
                    f"{name:15} {' '.join(key):25} whole {whole:8.4f} s  query {query:9.5f} s",
                    f"{memory / 1e6:7.1f} MB",
                    file=sys.stderr,
                )
            plain += plain_rows(name, samples)
            engine += engine_rows(name, samples, workload.costs.size)
    table("workload, search, query ms, whole job, memory, repeated query", plain)
    table(
        "workload, search, query ms, fastest peer, repeated query, whole job, bytes a position",
        engine,
    )
    table("workload, search, plain, engine", growth_rows(results))


if __name__ == "__main__":
    main()
