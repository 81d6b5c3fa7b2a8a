"""A progress bar on standard error: only on a terminal, and only once the work proves long."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from mazecore import Event, Grid, Job, Result, Watcher

__all__ = ["progress", "run_with_progress"]

_WAIT_SECONDS = 1.0  # seconds


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Yield a function to call each time one more piece of the work is done."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    bar, done, began = None, 0, monotonic()

    def advance() -> None:
        nonlocal bar, done
        done += 1
        if bar is not None:
            bar.update()
        elif monotonic() - began > _WAIT_SECONDS:
            from tqdm import tqdm  # slow to import, and most work is over by now

            bar = tqdm(desc=label, total=total, initial=done, leave=False, unit="")

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()


def run_with_progress(job: Job, watch: Watcher[Any]) -> Result[Any]:
    """`job.run(watch)`, for a renderer that shows nothing until the search is over."""
    if not sys.stderr.isatty():
        return job.run(watch)
    maze = job.searched
    with progress("searching", maze.floor.count(1) if isinstance(maze, Grid) else None) as advance:

        def both(event: Event[Any]) -> None:
            if event.kind == "visit":
                advance()
            watch(event)

        return job.run(both)
