"""Work against the size of the maze."""

from __future__ import annotations

from collections import defaultdict
from itertools import cycle
from math import log2
from pathlib import Path
from typing import Any

from attrs import define

from mazecore.errors import UsageError, note
from mazecore.experiments.rows import Row
from mazecore.files import replacing

_SUFFIXES = (".png", ".svg", ".pdf")
# The Okabe-Ito palette, as in the renderers. The markers differ too, so no meaning rests on hue.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "os^Dv<>PX"
_POINTS_PER_DOUBLING = 4


@define
class _Point:
    """Sums over the searches whose x is about the same."""

    count: int = 0
    x: float = 0
    expanded: float = 0
    seconds: float = 0


class _Lines:
    """For each line's name, its points. Nearby values share a point, which bounds the memory."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.points: dict[str, dict[int, _Point]] = defaultdict(lambda: defaultdict(_Point))

    def add(self, name: str, x: float | None, row: Row) -> None:
        if x and x > 0:
            point = self.points[name][round(log2(x) * _POINTS_PER_DOUBLING)]
            point.count += 1
            point.x += x
            point.expanded += row.expanded or 0
            point.seconds += row.seconds or 0

    @property
    def longest(self) -> int:
        return max(map(len, self.points.values()), default=0)


class Plot:
    """Gathers rows, and draws them at the end."""

    def __init__(self, path: Path, *, by_generator: bool) -> None:
        if path.suffix.lower() not in _SUFFIXES:
            raise UsageError(f"{path}: a plot is written as one of {' '.join(_SUFFIXES)}.")
        if not path.parent.is_dir():  # better known now than after the run
            raise UsageError(f"{path} cannot be written: there is no such folder.")
        self._path, self._by_generator = path, by_generator
        self._by_size = _Lines("size of the maze (positions or nodes)")
        self._by_cost = _Lines("least cost of the route")
        self._left_out = 0

    def add(self, row: Row) -> None:
        if row.failed:
            self._left_out += 1
            return
        apart = self._by_generator and row.maze_seed is not None
        name = f"{row.solver} on {row.maze}" if apart else row.solver
        self._by_size.add(name, row.rows * row.cols if row.rows and row.cols else row.states, row)
        self._by_cost.add(name, row.least_cost, row)

    def write(self) -> None:
        if not (self._by_size.points or self._by_cost.points):
            note(f"no search ended, so {self._path} is not written.")
            return
        import matplotlib

        # A solver's name is text, even with a $ in it.
        with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
            figure = self.figure()
            with replacing(self._path) as stream:
                figure.savefig(stream.buffer, format=self._path.suffix[1:].lower(), dpi=120)

    def figure(self) -> Any:
        """Made without pyplot, so that no display is needed and no window opens."""
        from matplotlib.figure import Figure
        from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

        # The queries of one map have one size, and differ in how long their routes are.
        by_cost = self._by_size.longest <= 1 and self._by_cost.longest > self._by_size.longest
        lines = self._by_cost if by_cost else self._by_size
        figure = Figure(figsize=(10, 4.2), layout="constrained")
        work, time = figure.subplots(1, 2)
        for points, colour, marker in zip(lines.points.values(), cycle(_COLOURS), cycle(_MARKERS)):
            ordered = [points[key] for key in sorted(points)]
            xs = [point.x / point.count for point in ordered]
            style = {"color": colour, "marker": marker, "markersize": 5, "fillstyle": "none"}
            work.plot(xs, [point.expanded / point.count for point in ordered], **style)
            time.plot(xs, [1000 * point.seconds / point.count for point in ordered], **style)
        for axes, label in ((work, "states expanded (mean)"), (time, "milliseconds (mean)")):
            axes.set(xlabel=lines.label, ylabel=label, xscale="log")
            if axes.dataLim.y1 > 0:
                axes.set_yscale("log", nonpositive="mask")
            for axis in (axes.xaxis, axes.yaxis):
                low, high = axis.get_view_interval()
                if 0 < high < 300 * low:  # too few powers of ten to read by
                    axis.set_major_locator(
                        LogLocator(subs=(1, 2, 5) if high < 20 * low else (1, 3))
                    )
                axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
                axis.set_minor_formatter(NullFormatter())
            axes.grid(alpha=0.3)
            axes.spines[["top", "right"]].set_visible(False)
        # Spaces keep a name that starts with an underscore from being hidden.
        names = [f" {name}" for name in lines.points]
        figure.legend(work.lines, names, loc="outside right upper", frameon=False)
        if self._left_out:
            figure.suptitle(f"Failed searches are left out: {self._left_out}", fontsize="medium")
        return figure
