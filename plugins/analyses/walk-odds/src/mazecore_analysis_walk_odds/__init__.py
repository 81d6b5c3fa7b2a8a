from fractions import Fraction
from math import inf
from random import Random
from typing import Any

from attrs import frozen

from mazecore import option
from mazecore.kit.analyses.reports import Report, Table
from mazecore_analysis_walk_odds import exact, no_return
from mazecore_analysis_walk_odds.chain import GOAL, Chain
from mazecore_analysis_walk_odds.no_return import Simulation

Number = Fraction | float

_LONGEST_FRACTION = 40  # characters, in a table
_TINY = 1e-300


@frozen
class Odds(Report):
    """A random walk's chances. A Fraction is exact, and a float is not."""

    steps: int
    first_arrival: Number
    """The chance of first arriving at exactly `steps`."""
    arrival_within: Number
    expected_steps: Number
    """Infinity if the walk may never arrive."""
    never: Number
    no_return: Number
    """The chance that a walk which never steps on a state twice arrives."""
    simulation: Simulation | None = None
    """How `no_return` was estimated, if it could not be worked out."""

    def tables(self) -> list[Table]:
        last = _words(self.no_return)
        if trial := self.simulation:
            last = (
                f"about {self.no_return:.4g}, simulated: {trial.arrived:,} of {trial.walks:,} "
                f"walks; 95% confidence interval {trial.low:.4g} to {trial.high:.4g}"
            )
        rows = [
            (f"first arrival at step {self.steps}", _words(self.first_arrival)),
            (f"arrival by step {self.steps}", _words(self.arrival_within)),
            ("expected steps", _words(self.expected_steps)),
            ("never arriving", _words(self.never) if self.never else "0"),
            ("a walk of no return arrives", last),
        ]
        return [Table(rows)]


@frozen
class WalkOdds:
    """Work out a random walk's chances of arriving: at a step, by a step, or never.

    The walk takes each move with equal chance, whatever it costs, and ends at the first goal.
    Answers are exact fractions on small mazes, and floating point on large ones.
    """

    steps: int | None = option(
        None,
        "Ask about this step. By default, the fewest that a route takes.",
        least=0,
        most=10**18,
    )
    seed: int | None = option(None, "Make random choices repeatable.")

    def __call__(self, maze: Any) -> Odds:
        chain = Chain.of(maze)
        steps = (chain.fewest_steps or 0) if self.steps is None else self.steps
        zero, one = Fraction(0), Fraction(1)
        if chain.start == GOAL:
            return Odds(steps, zero if steps else one, one, zero, zero, one)
        if chain.start == chain.lost:
            return Odds(steps, zero, zero, inf, one, zero)

        first, within = exact.arrival(chain, steps) or _numeric().arrival(chain, steps)
        expected, never = exact.ending(chain) or _numeric().ending(chain)
        counted = no_return.enumerate_walks(chain)
        if counted is None:
            trial = no_return.simulate(chain, Random(self.seed))
            return Odds(steps, first, within, expected, never, trial.arrived / trial.walks, trial)
        chance = counted if exact.suits(chain) and exact.printable(counted) else float(counted)
        return Odds(steps, first, within, expected, never, chance)


def _numeric() -> Any:
    """SciPy is slow to import, and small mazes do without it."""
    from mazecore_analysis_walk_odds import numeric

    return numeric


def _words(value: Number) -> str:
    if value == inf:
        return "infinite"
    if isinstance(value, Fraction) and value.denominator == 1:
        return str(value)
    if value < _TINY:
        return f"less than {_TINY}"
    about = f"about {float(value):.11g}"
    short = isinstance(value, Fraction) and len(str(value)) <= _LONGEST_FRACTION
    return f"{value}, {about}" if short else about
