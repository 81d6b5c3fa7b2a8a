"""Making the standard streams behave alike on every system."""

from __future__ import annotations

import io
import sys
from typing import Any

_STANDARD_OUTPUT, _STANDARD_ERROR = -11, -12
_ESCAPE_CODES = 0x0004  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Redirected output is UTF-8, as a file from -o is. Windows would use its code page.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        import ctypes

        switch_on_escape_codes(ctypes.windll.kernel32)


def switch_on_escape_codes(kernel32: Any) -> None:
    """A Windows console prints colour codes as text until it is told otherwise."""
    import ctypes

    kernel32.GetStdHandle.restype = ctypes.c_void_p
    for number in (_STANDARD_OUTPUT, _STANDARD_ERROR):
        handle, mode = ctypes.c_void_p(kernel32.GetStdHandle(number)), ctypes.c_ulong()
        if kernel32.GetConsoleMode(handle, ctypes.pointer(mode)):  # it fails for a file or a pipe
            kernel32.SetConsoleMode(handle, mode.value | _ESCAPE_CODES)
