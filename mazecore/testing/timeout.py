"""Stopping a plugin that does not end."""

from __future__ import annotations

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic, process_time
from types import FrameType

_TICK = 0.02  # seconds
_IDLE = 5  # a plugin that waits uses no processor, so it is stopped by the clock, this much later


class Hang(BaseException):
    """Not an `Exception`, so that a plugin's own `except Exception` does not swallow it."""

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else "it did not end."


@contextmanager
def patience(seconds: float) -> Iterator[None]:
    """Raise `Hang` in the block once it has worked for this long.

    It counts processor time, so that a busy machine does not make a right plugin look stuck.
    """
    # Raised inside a finaliser, a Hang goes nowhere. That is no fault: it is simply raised again.
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: isinstance(lost.exc_value, Hang) or report(lost)
    signals = hasattr(signal, "setitimer") and threading.current_thread() == threading.main_thread()
    try:
        yield from _by_signal(seconds) if signals else _by_thread(seconds * _IDLE)
    finally:
        sys.unraisablehook = report


def _by_signal(seconds: float) -> Iterator[None]:
    work_ends, wait_ends = process_time() + seconds, monotonic() + seconds * _IDLE

    def look(_: int, frame: FrameType | None) -> None:
        if process_time() > work_ends or monotonic() > wait_ends:
            if frame and frame.f_globals.get("__name__") in (__name__, "contextlib"):
                return  # the block is over, and is being tidied up
            raise Hang(f"it was still running after {seconds:g} seconds of work{_place(frame)}.")

    handler = signal.signal(signal.SIGALRM, look)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)


def _by_thread(seconds: float) -> Iterator[None]:
    """Without signals, another thread raises. That cannot end a blocking call."""
    victim, over = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def look() -> None:
        while not over.wait(seconds):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(victim, ctypes.py_object(Hang))

    threading.Thread(target=look, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _place(frame: FrameType | None) -> str:
    """The innermost line that is the plugin's, not mazecore's or a library's."""
    while frame:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        ours = package in ("mazecore", "attr") or package in sys.stdlib_module_names
        if not ours and not frame.f_code.co_filename.startswith("<"):
            return f", at {Path(frame.f_code.co_filename).name}, line {frame.f_lineno}"
        frame = frame.f_back
    return ""
