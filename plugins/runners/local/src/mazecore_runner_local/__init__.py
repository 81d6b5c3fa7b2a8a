from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import frozen

from mazecore import option

if TYPE_CHECKING:
    from mazecore.experiments import Row, Task, Work


@frozen
class Local:
    """Run a benchmark's searches in processes on this machine."""

    jobs: int = option(1, "How many processes to use.", least=1, most=512)

    def __call__(self, work: Work, tasks: Iterator[Task]) -> Iterator[Row]:
        from concurrent.futures import ThreadPoolExecutor

        from mazecore.experiments import in_order

        # Threads are enough: `work` gives each a process, and the thread only waits for it.
        threads = ThreadPoolExecutor(self.jobs)
        try:
            yield from in_order(
                tasks,
                lambda task: threads.submit(work, task.maze, task.questions),
                lambda: self.jobs,
            )
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
