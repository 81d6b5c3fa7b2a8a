"""For a command's code that also runs where `mazecore.cli` cannot be imported, as in a browser."""

from mazecore.errors import on_command_line
from mazecore.registry import find as find_plugin

__all__ = ["find_plugin", "on_command_line"]
