"""A maze that wraps another and charges for turning."""

from __future__ import annotations

from collections.abc import Iterator
from math import atan2, inf, pi
from typing import NamedTuple

from attrs import frozen

from mazecore.errors import Unsuitable, UsageError
from mazecore.mazes.directions import DIRECTIONS, Position
from mazecore.mazes.extended import Extended
from mazecore.mazes.grid import Grid
from mazecore.mazes.views import base_of, views_of
from mazecore.search.protocols import Move

_EIGHTHS = {name: round(atan2(way.rows, way.cols) * 4 / pi) for name, way in DIRECTIONS.items()}


class Pose(NamedTuple):
    """A position, and the direction faced there."""

    position: Position
    facing: str | None

    def __str__(self) -> str:
        return f"{self.position} facing {self.facing}" if self.facing else str(self.position)


@frozen
class Turning(Extended):
    """The grid `base`, or a view of one, where each quarter turn costs `turn_cost` more.

    A state is a pose, so any general solver finds the best route unchanged. Turning onto a
    diagonal is half a quarter turn. With no `facing`, the first move is free to go any way. A move
    that is no direction, such as one through a portal, keeps the facing.
    """

    turn_cost: float
    facing: str | None = None

    def __attrs_post_init__(self) -> None:
        if not isinstance(grid := base_of(self.base), Grid):
            raise Unsuitable(f"turns need a grid, and this is a {type(grid).__name__}.")
        if any(getattr(view, "skips_states", False) for view in views_of(self.base)):
            raise UsageError(
                "--junctions hides the turns inside corridors, so it cannot go with --turn-cost. "
                "Leave one out."
            )
        if not 0 <= self.turn_cost < inf:
            raise UsageError(f"a turn costs 0 or more, not {self.turn_cost}.")
        if self.facing is not None and self.facing not in DIRECTIONS:
            raise UsageError(f"facing is one of {', '.join(DIRECTIONS)}, not {self.facing!r}.")

    @property
    def start(self) -> Pose:
        return Pose(self.base.start, self.facing)

    def moves(self, state: Pose) -> Iterator[Move[Pose]]:
        for name, position, cost in self.base.moves(state.position):
            if name in _EIGHTHS:
                yield name, Pose(position, name), cost + self._turn(state.facing, name)
            else:
                yield name, Pose(position, state.facing), cost

    def estimate(self, state: Pose) -> float:
        return self.base.estimate(state.position) if hasattr(self.base, "estimate") else 0

    @property
    def goals(self) -> list[Pose]:
        return [pose for goal in self.base.goals for pose in self._poses(goal)]

    def moves_into(self, state: Pose) -> Iterator[Move[Pose]]:
        for name, position, cost in self.base.moves_into(state.position):
            if name not in _EIGHTHS:
                yield name, Pose(position, state.facing), cost
            elif name == state.facing:
                for pose in self._poses(position):
                    yield name, pose, cost + self._turn(pose.facing, name)

    @property
    def description(self) -> str:
        return f"a quarter turn costs {self.turn_cost:g}"

    def _poses(self, position: Position) -> list[Pose]:
        """Every pose in which one can come to stand at this position."""
        names = [name for name, _, _ in self.base.moves_into(position)]
        facings = names if set(names) <= _EIGHTHS.keys() else [None, *_EIGHTHS]
        poses = [Pose(position, facing) for facing in facings]
        if position == self.base.start and self.start not in poses:
            poses.append(self.start)
        return poses or [Pose(position, None)]  # a goal that no move enters is still a goal

    def _turn(self, before: str | None, after: str) -> float:
        if before is None:
            return 0
        eighths = (_EIGHTHS[after] - _EIGHTHS[before]) % 8
        return self.turn_cost * min(eighths, 8 - eighths) / 2
