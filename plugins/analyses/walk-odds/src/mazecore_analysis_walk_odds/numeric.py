"""The odds in floating point, with sparse matrices."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain as flatten
from math import inf
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from mazecore import Unsuitable
from mazecore_analysis_walk_odds.chain import GOAL, Chain

_MOST_STATES_TO_SQUARE = 1000
_MOST_PRODUCTS = 5_000_000_000
_PRODUCTS_PER_CALL = 10_000  # what the overhead of one step is worth
_STRIDE = 64  # steps for which one slice of the matrix serves


def arrival(chain: Chain, steps: int) -> tuple[float, float]:
    """The chances of first arriving at this step, and by this step."""
    if steps < chain.remaining[chain.start]:
        return 0.0, 0.0
    counts = _counts(chain)
    chances = sparse.csr_array(counts.multiply(1 / np.maximum(counts.sum(axis=1), 1)[:, None]))
    if chain.lost <= _MOST_STATES_TO_SQUARE and steps > 10 * chain.lost:
        return _by_squaring(chain, chances.toarray(), steps)

    work = (
        -chain.remaining[chain.start] * _PRODUCTS_PER_CALL
    )  # one route's length is always allowed
    for stride, band in _bands(chain, steps):
        moves = int(chances.indptr[band.stop] - chances.indptr[band.start])
        work += stride * (moves + _PRODUCTS_PER_CALL)
        if work > _MOST_PRODUCTS:
            sure = _MOST_PRODUCTS // (chances.nnz + _PRODUCTS_PER_CALL)
            raise Unsuitable(
                f"following the odds of {chain.lost:,} states for {steps:,} steps would take too "
                f"long. Up to --steps {sure} is within reach on this maze."
            )

    where = np.zeros(len(chain.targets))
    where[chain.start] = 1
    within = 0.0
    for stride, band in _bands(chain, steps):
        step, part = chances[band, band].T, where[band]
        for _ in range(stride):
            part = step @ part
            within += part[GOAL] if band.start == GOAL else 0
        where[band] = np.where(part < 1e-307, 0, part)  # smaller floats are very slow
        if not where[band].any():
            break
    return float(where[GOAL]), min(float(within), 1.0)


def ending(chain: Chain) -> tuple[float, float]:
    """The expected number of steps, and the chance of never arriving.

    A state's expected steps are one more than the mean of its neighbours', and its chance of
    being lost is the mean of theirs. Either is one sparse system of equations.
    """
    counts = _counts(chain).tocoo()
    degrees, inner = counts.sum(axis=1), slice(1, chain.lost)
    system = sparse.csc_array(sparse.diags(degrees) - counts)[inner, inner]
    may_be_lost = bool((counts.col == chain.lost).any())
    values, per_step = np.zeros(len(chain.targets)), 0 if may_be_lost else 1
    values[chain.lost] = 1
    # The first order of elimination is the better on a grid, but takes quadratic time at a hub.
    order = "MMD_AT_PLUS_A" if np.diff((system + system.T).indptr).max() < 100 else "COLAMD"
    try:
        # The matrix is diagonally dominant, so it needs no pivoting, which would fill it in.
        solver = splu(system, order, 0, options={"SymmetricMode": True})
    except RuntimeError:
        raise _beyond_floats() from None

    # Long walks lose digits. Solving again for what is left over wins them back, or shows that
    # they cannot be won.
    for _ in range(10):
        gaps = counts.data * (values[counts.col] - values[counts.row] + per_step)
        correction = solver.solve(np.bincount(counts.row, gaps, len(values))[inner])
        values[inner] += correction
        if not np.isfinite(values).all():
            break
        if np.abs(correction).max() <= 1e-12 * values[inner].max():
            answer = float(values[chain.start])
            return (inf, min(answer, 1.0)) if may_be_lost else (answer, 0.0)
    raise _beyond_floats()


def _counts(chain: Chain) -> Any:
    """How many moves lead from each state to each other."""
    size = len(chain.targets)
    sources = np.repeat(np.arange(size, dtype=np.int32), list(map(len, chain.targets)))
    targets = np.fromiter(flatten.from_iterable(chain.targets), np.int32)
    return sparse.csr_array((np.ones(len(targets)), (sources, targets)), shape=(size, size))


def _bands(chain: Chain, steps: int) -> Iterator[tuple[int, slice]]:
    """Runs of steps, each with the only states that matter during it.

    The walk cannot yet be nearer a goal than these, and from farther off it would arrive too
    late. So asking about the fewest steps is quick, however long the route.
    """
    fewest = chain.remaining[chain.start]
    for done in range(0, steps, _STRIDE):
        stride = min(_STRIDE, steps - done)
        nearest = bisect_left(chain.remaining, fewest - done - stride)
        yield stride, slice(nearest, bisect_right(chain.remaining, steps - done))


def _by_squaring(chain: Chain, chances: Any, steps: int) -> tuple[float, float]:
    """Any number of steps, in as many products of dense matrices as the number has bits."""
    last_step = chances[:, GOAL].copy()
    chances[GOAL, GOAL] = chances[chain.lost, chain.lost] = 1
    where = np.zeros(len(chances))
    where[chain.start] = 1
    for bit in reversed(f"{steps - 1:b}"):
        if bit == "1":
            where = where @ chances
        chances = chances @ chances
        chances /= chances.sum(axis=1, keepdims=True)  # or rounding would double each time
    first = float(where @ last_step)
    return first, min(float(where[GOAL]) + first, 1.0)


def _beyond_floats() -> Unsuitable:
    return Unsuitable(
        "a walk in this maze lasts too long for floating point to follow, and the maze is too "
        "large for fractions. Try a start nearer the goal, or a smaller maze."
    )
