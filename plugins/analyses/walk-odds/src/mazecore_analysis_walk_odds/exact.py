"""The odds as fractions. Each function gives None where that would take too long."""

from collections import Counter
from fractions import Fraction
from math import inf, lcm, log2

from mazecore_analysis_walk_odds.chain import GOAL, Chain

MOST_STATES = 1000
_MOST_BITS = 14_000  # Python prints up to 4,300 digits
_MOST_ADDITIONS = 2_000_000
_MOST_ELIMINATION = 500_000  # products of fractions, long ones counting for several


def suits(chain: Chain) -> bool:
    return chain.lost <= MOST_STATES


def printable(value: Fraction) -> bool:
    return max(value.numerator, value.denominator).bit_length() <= _MOST_BITS


def arrival(chain: Chain, steps: int) -> tuple[Fraction, Fraction] | None:
    """The chances of first arriving at this step, and by this step."""
    if not suits(chain) or steps * sum(map(len, chain.targets)) > _MOST_ADDITIONS:
        return None
    # After n steps every chance is a whole number of parts in scale ** n.
    scale = lcm(*(len(targets) for targets in chain.targets if targets))
    if steps * log2(scale) >= _MOST_BITS:
        return None
    parts, within = Counter({chain.start: 1}), 0
    for _ in range(steps):
        before, parts = parts, Counter()
        for state, share in before.items():
            if targets := chain.targets[state]:
                each = share * (scale // len(targets))
                for target in targets:
                    parts[target] += each
        within = within * scale + parts[GOAL]
    return Fraction(parts[GOAL], scale**steps), Fraction(within, scale**steps)


def ending(chain: Chain) -> tuple[Fraction | float, Fraction] | None:
    """The expected number of steps, and the chance of never arriving.

    States are taken out one at a time: whatever led to one now leads where it led, and takes on
    its time. This is Gaussian elimination. At the end only the start is left.
    """
    if not suits(chain):
        return None
    states = range(1, chain.lost)
    # From a state, the walk moves in proportion to `weights`, and takes time / their sum.
    weights = {s: {t: Fraction(n) for t, n in Counter(chain.targets[s]).items()} for s in states}
    time = {state: Fraction(len(chain.targets[state])) for state in states}
    sources: list[set[int]] = [set() for _ in chain.targets]
    for state in states:
        for target in weights[state]:
            sources[target].add(state)

    work, waiting = 0, set(states) - {chain.start}
    while waiting:
        state = min(waiting, key=lambda s: len(weights[s]) * len(sources[s]))  # the least work
        waiting.remove(state)
        onward = weights.pop(state)
        onward.pop(state, None)  # coming straight back changes the time, but not where it goes
        total = sum(onward.values(), Fraction())
        callers = sources[state] & weights.keys()
        work += len(callers) * len(onward) * (1 + total.denominator.bit_length() // 128)
        if work > _MOST_ELIMINATION:
            return None
        for target in onward:
            sources[target].discard(state)
            sources[target] |= callers
        for source in callers:
            share = weights[source].pop(state) / total
            time[source] += share * time[state]
            for target, weight in onward.items():
                weights[source][target] = weights[source].get(target, 0) + share * weight

    arrives, lost = (weights[chain.start].get(end, Fraction()) for end in (GOAL, chain.lost))
    expected, never = time[chain.start] / (arrives + lost), lost / (arrives + lost)
    return (inf if never else expected, never) if printable(expected) and printable(never) else None
