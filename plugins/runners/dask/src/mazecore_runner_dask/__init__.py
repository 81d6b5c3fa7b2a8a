from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import frozen

from mazecore import option

if TYPE_CHECKING:
    from mazecore.experiments import Row, Task, Work


@frozen
class Dask:
    """Run a benchmark's searches on a dask.distributed cluster.

    The scheduler and the workers need mazecore, and the workers the installed plugins that are
    used. They need no shared disk: mazes and FILE.py:CLASS plugins are sent to them.
    """

    scheduler: str | None = option(None, "The scheduler's address, such as tcp://127.0.0.1:8786.")

    def __call__(self, work: Work, tasks: Iterator[Task]) -> Iterator[Row]:
        from mazecore_runner_dask.cluster import run

        return run(self.scheduler, work, tasks)
