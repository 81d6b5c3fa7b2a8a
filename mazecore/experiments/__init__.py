"""Racing solvers on one maze, and benchmarking them on many.

A runner plugin needs `Runner`, `Work`, `Task`, `Row` and `in_order`.
"""

from mazecore.experiments.benching import bench
from mazecore.experiments.comparing import compare
from mazecore.experiments.rows import Row
from mazecore.experiments.running import Runner, Task, Work, in_order
from mazecore.experiments.standings import Comparison, Standing
from mazecore.experiments.summary import Summary

__all__ = [
    "Comparison",
    "Row",
    "Runner",
    "Standing",
    "Summary",
    "Task",
    "Work",
    "bench",
    "compare",
    "in_order",
]
