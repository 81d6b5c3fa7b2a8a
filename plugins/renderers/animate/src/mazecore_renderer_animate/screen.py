"""The terminal, taken over for a while and then given back as it was."""

from __future__ import annotations

import os
import signal
import threading
from itertools import zip_longest
from shutil import get_terminal_size
from typing import Any, TextIO

from mazecore_renderer_animate.keyboard import Keyboard, open_keyboard

# A second screen, with no cursor, on which long lines do not wrap; and the way back.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_CLEAR, _CLEAR_REST = "\x1b[2J", "\x1b[K"
# A terminal that knows these shows what lies between them all at once.
_HOLD, _RELEASE = "\x1b[?2026h", "\x1b[?2026l"


class Screen:
    """Shows frames without flicker: one write for each, of only the lines that changed."""

    def __init__(self, out: TextIO) -> None:
        self.keyboard = Keyboard()
        self._out = out
        self._shown: list[str] = []
        self._shown_size: tuple[int, int] | None = None
        self._on_suspend: Any = None
        self._must_suspend = False

    def __enter__(self) -> Screen:
        if hasattr(signal, "SIGTSTP") and threading.current_thread() is threading.main_thread():
            self._on_suspend = signal.signal(signal.SIGTSTP, self._hear_suspend)
        self.keyboard = open_keyboard()
        self._shown_size = None
        self._write(_ENTER)
        return self

    def __exit__(self, *_: object) -> None:
        if self._on_suspend is not None:
            signal.signal(signal.SIGTSTP, self._on_suspend)
        self.keyboard.close()
        self._write(_RELEASE + _LEAVE)

    def size(self) -> tuple[int, int]:
        """The columns and the lines."""
        columns, lines = os.get_terminal_size(self._out.fileno())
        return (columns, lines) if columns and lines else get_terminal_size()

    def show(self, lines: list[str]) -> None:
        if self._must_suspend:
            self._suspend()
        changes, size = [], self.size()
        if size != self._shown_size:
            changes, self._shown, self._shown_size = [_CLEAR], [], size
        for number, (line, old) in enumerate(zip_longest(lines, self._shown, fillvalue=""), 1):
            if line != old:
                changes.append(f"\x1b[{number};1H{line}{_CLEAR_REST}")
        self._shown = lines
        if changes:
            self._write("".join([_HOLD, *changes, _RELEASE]))

    def _hear_suspend(self, *_: object) -> None:
        self._must_suspend = True  # it may come in the middle of a write, so it waits for a frame

    def _suspend(self) -> None:
        """Ctrl-Z: give the terminal back, stop, and take it again on `fg`."""
        self._must_suspend = False
        self.__exit__()
        self.keyboard = Keyboard()
        signal.raise_signal(signal.SIGTSTP)
        self.__enter__()

    def _write(self, text: str) -> None:
        self._out.write(text)
        self._out.flush()
