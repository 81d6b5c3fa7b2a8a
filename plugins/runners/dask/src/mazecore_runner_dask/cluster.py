"""Handing tasks to Dask, which places them, and runs them again if their worker dies."""

from __future__ import annotations

import logging
import operator
import pickle
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from attrs import frozen
from distributed import Client, KilledWorker
from distributed.comm.core import CommClosedError
from distributed.versions import VersionMismatchWarning

from mazecore import MazeError, UsageError, note
from mazecore.experiments import Row, Task, Work, in_order
from mazecore_runner_dask.versions import mismatch

_BATCH = 8  # queries in one Dask task, which itself costs about as much as a short search
_MAZES_KEPT = 32
_WAIT_SECONDS = 10  # seconds without rows, before looking whether any worker is left


class _NoScheduler(UsageError):
    """The connection to the scheduler failed or was closed."""


def run(address: str | None, work: Work, tasks: Iterator[Task]) -> Iterator[Row]:
    if not address:
        raise UsageError("the runner dask needs --scheduler ADDRESS.")
    if differs := mismatch(address):
        note(f"{differs}. Dask may fail.")
    try:
        yield from _run(address, work, tasks)
    except Exception as error:
        # A mismatch shows itself as any kind of error, or as a closed connection.
        from_dask = isinstance(error, _NoScheduler) or not isinstance(error, MazeError)
        if from_dask and (differs := differs or mismatch(address)):
            raise UsageError(
                f"Dask failed, and its versions do not match: {differs}. "
                "Install the same versions here, on the scheduler and on each worker."
            ) from None
        raise


def _run(address: str, work: Work, tasks: Iterator[Task]) -> Iterator[Row]:
    with _quiet(), _connect(address) as client:
        try:
            _check_workers(client)
            cluster = Cluster(client, work)
            yield from in_order(_batches(tasks), cluster.start, cluster.threads)
        except (CancelledError, OSError, RuntimeError) as error:
            if client.status == "running" and not isinstance(
                error, CancelledError | CommClosedError
            ):
                raise
            raise _NoScheduler(
                f"the scheduler at {address} is lost. With -o, the same command resumes."
            ) from None


class Cluster:
    """The work and each maze are results of Dask tasks, so each goes to a worker once.

    Unlike scattered data, such a result is made again if the worker that holds it dies. And Dask
    drops it when we leave, even by a kill, which ends the processes that searched.
    """

    def __init__(self, client: Any, work: Work) -> None:
        self._client, self._work = client, work
        self._placed_work = self._place(work)
        self._placed_maze = lru_cache(_MAZES_KEPT)(self._place)
        self._started = self._threads = 0

    def start(self, task: Task) -> Pending:
        self._started += 1
        future = self._client.submit(
            operator.call,
            self._placed_work,
            self._placed_maze(task.maze),
            task.questions,
            pure=False,
            priority=-self._started,  # rows are written in order, so the earliest matter most
        )
        return Pending(future, task, self._work)

    def threads(self) -> int:
        if self._started % 64 == 1:  # workers come and go
            self._threads = sum(self._client.nthreads().values())
        return max(self._threads, 1)

    def _place(self, value: object) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(pickle.loads, pickle.dumps(value), pure=False)


@frozen
class Pending:
    """A task's rows. One that has outlived several workers is given up, and its rows say so."""

    future: Any
    task: Task
    work: Work

    def done(self) -> bool:
        return bool(self.future.done())

    def result(self) -> list[Row]:
        while True:
            try:
                return list(self.future.result(timeout=_WAIT_SECONDS))
            except KilledWorker:
                return self.work.failed(self.task.questions, "each worker that took it died")
            except TimeoutError:
                if self.future.status == "error":
                    raise
                _wait_for_a_worker(self.future.client)


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask's client logs a traceback for what is reported here in one line."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _connect(address: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise _NoScheduler(
            f"no Dask scheduler answers at {address} ({error}). Check the address that "
            "`dask scheduler` printed."
        ) from None


def _wait_for_a_worker(client: Any) -> None:
    if not client.nthreads():
        note("the cluster has no worker. Waiting for one.")
        client.wait_for_workers(1)


def _check_workers(client: Any) -> None:
    _wait_for_a_worker(client)
    ours = version("mazecore")
    for worker, theirs in client.run(version, "mazecore", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # one that just died is no matter
            found = f"mazecore {theirs}" if isinstance(theirs, str) else "no mazecore"
            raise UsageError(f"the worker {worker} has {found}. Install mazecore {ours} there.")


def _batches(tasks: Iterable[Task]) -> Iterator[Task]:
    """Neighbours that share a maze, joined."""
    batch = None
    for task in tasks:
        if batch and batch.maze == task.maze and len(batch.questions) < _BATCH:
            batch = Task(batch.maze, batch.questions + task.questions)
            continue
        if batch:
            yield batch
        batch = task
    if batch:
        yield batch
