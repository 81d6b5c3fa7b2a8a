"""The walk that never steps on a state twice. Where it can go depends on all of its past."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from random import Random
from typing import NamedTuple

from attrs import frozen

from mazecore_analysis_walk_odds.chain import GOAL, Chain

_MOST_STEPS_TO_ENUMERATE = 500_000  # besides one for each state
_MOST_STEPS_TO_SIMULATE = 500_000
_MOST_WALKS = 100_000
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@frozen
class Simulation:
    """How many walks arrived, and Wilson's 95% confidence interval for the true chance."""

    walks: int
    arrived: int
    low: float
    high: float

    @staticmethod
    def of(walks: int, arrived: int) -> Simulation:
        middle = arrived + _Z**2 / 2
        spread = _Z * sqrt(arrived * (walks - arrived) / walks + _Z**2 / 4)
        low, high = ((middle + side * spread) / (walks + _Z**2) for side in (-1, 1))
        return Simulation(walks, arrived, low if arrived else 0.0, high if arrived < walks else 1.0)


class _Choice(NamedTuple):
    """A state on the path, the moves from it not yet tried, and the odds against each: 1 in n."""

    state: int
    untried: Iterator[int]
    odds: int


def enumerate_walks(chain: Chain) -> Fraction | None:
    """The chance of arriving, summed over every walk that does. None if they are too many."""
    hopeless, visited = _blind_alleys(chain), bytearray(len(chain.targets))
    arrivals: Counter[int] = Counter()
    path: list[_Choice] = []

    def enter(state: int, odds: int) -> int:
        """Step on a state, and say how much work that was. Long numbers count for more."""
        visited[state] = True
        fresh = [target for target in chain.targets[state] if not visited[target]]
        forks = len(fresh) > 1
        path.append(_Choice(state, iter(fresh), odds * len(fresh) if forks else odds))
        return 1 + len(chain.targets[state]) // 8 + forks * odds.bit_length() // 1024

    work = enter(chain.start, 1)
    while path:
        choice = path[-1]
        target = next(choice.untried, None)
        if target is None:
            visited[path.pop().state] = False
        elif target == GOAL:
            arrivals[choice.odds] += 1
        elif not hopeless[target]:
            work += enter(target, choice.odds)
            if work > _MOST_STEPS_TO_ENUMERATE + chain.lost:
                return None
    return sum((Fraction(count, odds) for odds, count in arrivals.items()), Fraction())


def simulate(chain: Chain, random: Random) -> Simulation:
    """Try many walks; fewer if they are long."""
    walks = arrived = work = 0
    while walks < _MOST_WALKS and work < _MOST_STEPS_TO_SIMULATE:
        state, visited = chain.start, {chain.start}
        while fresh := [target for target in chain.targets[state] if target not in visited]:
            work += 1 + len(chain.targets[state]) // 8
            state = fresh[int(random.random() * len(fresh))]
            visited.add(state)
        walks += 1
        arrived += state == GOAL
    return Simulation.of(walks, arrived)


def _blind_alleys(chain: Chain) -> bytearray:
    """The states that can be left only by the way they were entered, found by filling dead ends."""
    sources: list[list[int]] = [[] for _ in chain.targets]
    for state, targets in enumerate(chain.targets):
        for target in targets:
            sources[target].append(state)
    filled = bytearray(len(chain.targets))
    filled[chain.lost] = True

    def neighbours(state: int) -> set[int]:
        return {*chain.targets[state], *sources[state]} - {state, chain.lost}

    ways = [len(neighbours(state)) for state in range(chain.lost)]
    for first in range(chain.lost):
        state = first
        while ways[state] == 1 and not filled[state] and state not in (GOAL, chain.start):
            filled[state] = True
            (state,) = (other for other in neighbours(state) if not filled[other])
            ways[state] -= 1
    return filled
