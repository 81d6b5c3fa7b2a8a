"""The measure by which `--difficulty` chooses a maze, for analyses and commands."""

from mazecore.api.difficulty import Level, difficulty

__all__ = ["Level", "difficulty"]
