"""Keys, read from the terminal itself: standard input may be a pipe that brought the maze."""

from __future__ import annotations

import os
import re
import sys
from collections import deque
from contextlib import suppress
from select import select
from time import sleep
from typing import Any

_NAMES = {"\n": "enter", "\r": "enter", "\x1b": "escape"}
_ARROWS = {"A": "up", "B": "down", "C": "right"}
_WINDOWS_ARROWS = {"H": "up", "P": "down", "M": "right"}
_KEY = re.compile(r"\x1b[\[O][0-9;]*(.)|.", re.DOTALL)


class Keyboard:
    """No keyboard at all: the animation just plays."""

    is_there = False

    def read(self, seconds: float) -> str | None:
        """The next key, if one comes within this time."""
        sleep(seconds)
        return None

    def close(self) -> None:
        """Put the terminal back as it was."""


class _Posix(Keyboard):
    is_there = True

    def __init__(self, termios: Any, terminal: int) -> None:
        import tty

        self._termios, self._terminal = termios, terminal
        self._typed: deque[str] = deque()
        self._before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal, termios.TCSANOW)  # keys come at once and unseen; Ctrl-C still works

    def read(self, seconds: float) -> str | None:
        if not self._typed and select([self._terminal], [], [], seconds)[0]:
            text = os.read(self._terminal, 1024).decode(errors="ignore")
            if not text:
                return super().read(seconds)
            for key in _KEY.finditer(text):
                name = _ARROWS.get(key[1], "") if key[1] else _NAMES.get(key[0], key[0].lower())
                self._typed.append(name)
        return self._typed.popleft() if self._typed else None

    def close(self) -> None:
        # Flushing keeps keys that were never read from turning up at the prompt.
        with suppress(self._termios.error):
            self._termios.tcsetattr(self._terminal, self._termios.TCSAFLUSH, self._before)
        os.close(self._terminal)


class _Windows(Keyboard):
    is_there = True

    def __init__(self, msvcrt: Any) -> None:
        self._msvcrt = msvcrt

    def read(self, seconds: float) -> str | None:
        if not self._msvcrt.kbhit():
            return super().read(seconds)
        key: str = self._msvcrt.getwch()
        if key in "\0\xe0":  # the first half of a key that is no character
            return _WINDOWS_ARROWS.get(self._msvcrt.getwch())
        return _NAMES.get(key, key.lower())


def open_keyboard() -> Keyboard:
    """The keyboard that this system has."""
    if sys.platform == "win32":
        import msvcrt

        return _Windows(msvcrt)
    try:
        import termios

        terminal = os.open("/dev/tty", os.O_RDWR)
    except (ImportError, OSError):
        return Keyboard()
    # A job in the background would be stopped for touching the terminal's settings.
    if os.tcgetpgrp(terminal) != os.getpgrp():
        os.close(terminal)
        return Keyboard()
    return _Posix(termios, terminal)
