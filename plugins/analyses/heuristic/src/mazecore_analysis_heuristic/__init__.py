from typing import Any

from attrs import frozen

from mazecore import Graph, Grid, Unsuitable, base_of, locate
from mazecore.kit.analyses.figure import Figure, Link, Point
from mazecore.kit.analyses.network import Network, unreported
from mazecore.kit.analyses.reports import Report, Table
from mazecore.kit.heuristics.judging import Drop, Judgement, Overestimate, judge
from mazecore.kit.messages import number

_MARKED = "the estimate falls by more than the cost"
_GROUPED = "the estimate is too high"


@frozen
class Verdict(Report):
    """`worst_state` and `worst_edge` are None where there is no fault."""

    admissible: bool
    consistent: bool
    states: int
    overestimates: int
    inconsistent_edges: int
    worst_state: Overestimate | None
    worst_edge: Drop | None
    _maze: Any = unreported()
    _judgement: Judgement = unreported()

    def tables(self) -> list[Table]:
        rows: list[tuple[str, object]] = [
            ("admissible", self.admissible),
            ("consistent", self.consistent),
            ("states", self.states),
        ]
        if worst := self.worst_state:
            costs = f"estimate {number(worst.estimate)}, true cost {number(worst.true_cost)}"
            rows += [
                ("overestimates", self.overestimates),
                ("worst state", f"{worst.state}: {costs}"),
            ]
        if drop := self.worst_edge:
            fall = f"from {number(drop.source_estimate)} to {number(drop.target_estimate)}"
            move = f"{drop.source} to {drop.target} costs {number(drop.cost)}"
            text = f"{move}, but the estimate falls {fall}"
            rows += [("inconsistent edges", self.inconsistent_edges), ("worst edge", text)]
        return [Table(rows)]

    def figure(self) -> Figure:
        title = " and ".join(
            word if holds else f"not {word}"
            for word, holds in (("admissible", self.admissible), ("consistent", self.consistent))
        )
        title = f"The heuristic is {title}. Each state shows its estimate / its true cost."
        is_grid = isinstance(base_of(self._maze), Grid)
        return self._on_the_grid(title) if is_grid else self._as_a_graph(title)

    def _note(self, state: Any) -> str:
        values = self._judgement.estimates[state], self._judgement.true_cost(state)
        return " / ".join(number(round(value, 2)) for value in values)

    def _as_a_graph(self, title: str) -> Figure:
        network, found = Network.of(self._maze), self._judgement
        marked = network.cheapest((drop.source, drop.target) for drop in found.drops)
        notes = {state: self._note(state) for state in found.estimates}
        groups = {each.state: 0 for each in found.overestimates}
        return network.figure(
            title, marked, _MARKED, notes=notes, groups=groups, grouped_as=_GROUPED
        )

    def _on_the_grid(self, title: str) -> Figure:
        """Where a view has several states at a position, the worst."""
        maze, found, grid = self._maze, self._judgement, base_of(self._maze)
        ends = [(drop.source, drop.target, drop.cost) for drop in found.drops]
        too_high = [each.state for each in found.overestimates]
        shown: dict[Any, Any] = {}
        for state in (*too_high, *(s for a, b, _ in ends for s in (a, b)), *found.estimates):
            shown.setdefault(locate(maze, state), state)
        roles: dict[Any, Any] = dict.fromkeys(grid.goals, "goal") | {grid.start: "start"}
        groups = {locate(maze, state): 0 for state in too_high}
        points = (
            Point(_name(at), at, roles.get(at), self._note(state), groups.get(at))
            for at, state in shown.items()
        )
        steps = {(locate(maze, a), locate(maze, b)): cost for a, b, cost in ends}
        links = (Link(_name(a), _name(b), cost, marked=True) for (a, b), cost in steps.items())
        return Figure(
            tuple(points), tuple(links), True, grid, title, _MARKED, _GROUPED, as_tiles=True
        )


def _name(position: tuple[int, int]) -> str:
    return "{},{}".format(*position)


@frozen
class Heuristic:
    """Say whether a heuristic is admissible and consistent, with its worst state and edge.

    It judges the one that --heuristic names, or else the maze's own estimate, on every state.
    """

    uses_estimate = True

    def __call__(self, maze: Any) -> Verdict:
        if not hasattr(maze, "estimate"):
            table = " or --estimates FILE" * isinstance(maze, Graph)
            raise Unsuitable(f"this maze has no estimate of its own. Give --heuristic NAME{table}.")
        found = judge(maze, maze.estimate)
        return Verdict(
            found.admissible,
            found.consistent,
            len(found.estimates),
            len(found.overestimates),
            len(found.drops),
            next(iter(found.overestimates), None),
            next(iter(found.drops), None),
            maze,
            found,
        )
