"""One contender on one workload, in its own process, by CPU time. Memory is from Linux's /proc."""

import os
import pickle
import re
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np
from contenders import ALL


class Sample(NamedTuple):
    whole: float
    """Seconds from the array to the first route."""
    query: float
    """Seconds for a query on the prepared maze: the mean over the workload's queries."""
    memory: float
    """The most bytes that the whole job added to the process."""
    costs: list


def measure(name, workload):
    """A sample for each of the contender's searches, or None if it is not installed."""
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(_measure, (name, workload))


def _measure(name, workload):
    prepare = ALL[name]
    try:  # a small maze of the same kind pays for imports and compiling
        small = np.maximum(workload.costs[:9, :9], 1)
        small[0, 1] = workload.costs.max()
        rehearsals = prepare(workload._replace(costs=small))
        for find in rehearsals.values():
            find((0, 0), (8, 8))
    except ImportError:
        return None
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before, began = _peak(), process_time()
    searches = prepare(workload)
    preparing, peak = process_time() - began, _peak()
    samples = {}
    for search, find in searches.items():
        first, query, most, costs = _in_a_fork(_queries, find, workload, rehearsals[search])
        samples[search] = Sample(
            preparing + first, query, max(peak - before, _resident() - before + most), costs
        )
    return samples


def _queries(find, workload, rehearsal):
    rehearsal((0, 0), (8, 8))  # a forked process has to map the libraries' code in again
    before, began = _peak(), process_time()
    find(*workload.queries[0])
    first, most = process_time() - began, _peak() - before
    spent, count, costs = 0, 0, []
    while spent < 0.1:
        costs = []
        for start, goal in workload.queries:
            began = process_time()
            route = find(start, goal)
            spent, count = spent + process_time() - began, count + 1
            costs.append(_cost(workload, route, start, goal))
    return first, spent / count, most, costs


def _cost(workload, route, start, goal):
    """What a route costs by the array itself, or infinity if it is not legal."""
    route = np.array(route, dtype=np.int64).reshape(-1, 2)
    steps, prices = np.diff(route, axis=0), workload.costs[tuple(route.T)]
    lengths = np.hypot(*steps.T)
    legal = len(route) and (tuple(route[0]), tuple(route[-1])) == (start, goal) and prices.all()
    legal = legal and (lengths < (1.5 if workload.diagonal else 1.1)).all()
    return float(prices[1:] @ lengths) if legal else np.inf


def _in_a_fork(function, *arguments):
    """So that one search's memory is not counted against the next."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writer, pickle.dumps(function(*arguments)))
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as stream:
        data = stream.read()
    os.waitpid(child, 0)
    return pickle.loads(data)


def _status(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def _peak():
    return _status("VmHWM")


def _resident():
    return _status("VmRSS")
