from typing import Any

from attrs import frozen

from mazecore import Turning, option


@frozen
class TurnCost:
    """Charge for turning. A state is then a position and the direction faced there."""

    turn_cost: float = option(1.0, "Charge this for a quarter turn.", least=0)
    facing: str | None = option(None, "With --turn-cost: face this way at first.")

    implied_by = ("turn_cost",)

    def __call__(self, maze: Any) -> Turning:
        return Turning(maze, self.turn_cost, self.facing)
