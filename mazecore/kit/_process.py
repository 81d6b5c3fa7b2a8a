"""A second Python process that runs calls one at a time, and may be killed in the middle of one.

Nothing else stops a loop that never ends. `multiprocessing` will not do: its pools cannot kill one
call, it cannot be used inside a Dask worker, and it runs the user's script a second time.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, TypeVar

import cloudpickle

from mazecore.errors import MazeError, on_command_line

T = TypeVar("T")

_GRACE = 60  # seconds past its time, after which a call whose parent is gone ends itself


class Died(Exception):
    """The process ended before it answered."""


class Process:
    """The parent's side. A `MazeError` in the child is raised here."""

    def __init__(self) -> None:
        # The same modules as here, and sets of strings in the same order in every process.
        environment = {"PYTHONHASHSEED": "0", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the parent, which then tidies up
        )
        assert self._child.stdin and self._child.stdout
        self._calls = self._child.stdin
        self._answers = _listen(self._child.stdout)

    def call(self, function: Callable[..., T], *args: object, timeout: float | None = None) -> T:
        """Raises `TimeoutError` or `Died` if no answer comes, and the process is then gone."""
        with suppress(OSError, ValueError):  # a death is reported below, with its cause
            _send(self._calls, (function, args, timeout))
        try:
            message = self._answers.get(timeout=timeout)
        except Empty:
            self.kill()
            raise TimeoutError from None
        if message is None:
            self.kill()
            raise Died(_cause(self._child.returncode))
        answer: T = pickle.loads(message)
        if isinstance(answer, MazeError):
            raise answer
        return answer

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            self._calls.close()


@on_command_line()  # its messages go into rows and tables, which must not depend on who asked
def serve() -> None:
    """The child's side. It ends when the parent does, even in the middle of a call."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A solver may print, or ask for input, without harm to the pipes or to the parent's JSON.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    inbox = _listen(calls, at_end=lambda: os._exit(0))
    while message := inbox.get():
        function, args, timeout = pickle.loads(message)
        if timeout:  # a loop inside C code keeps even the listener from running
            faulthandler.dump_traceback_later(timeout + _GRACE, exit=True, file=nowhere)
        try:
            answer = function(*args)
        except MazeError as error:
            answer = error
        faulthandler.cancel_dump_traceback_later()
        try:
            _send(answers, answer)
        except BrokenPipeError:
            os._exit(0)


def _send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(cloudpickle.dumps(value), pipe)  # the outer pickle only marks the message's end
    pipe.flush()


def _listen(
    pipe: IO[bytes], at_end: Callable[[], None] = lambda: None
) -> SimpleQueue[bytes | None]:
    """The messages from a pipe, then None. A queue can be waited on with a time limit anywhere."""
    inbox: SimpleQueue[bytes | None] = SimpleQueue()

    def read() -> None:
        with pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(pipe))
        at_end()
        inbox.put(None)

    Thread(target=read, daemon=True).start()
    return inbox


def _cause(status: int) -> str:
    if status >= 0:
        return f"its process ended with exit status {status}"
    return f"its process died of signal {-status} ({signal.strsignal(-status)})"
