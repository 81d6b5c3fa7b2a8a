from shutil import get_terminal_size
from typing import Any, TextIO

from attrs import frozen

from mazecore import Grid, Job, Position, Result, note, option
from mazecore.kit.messages import printable, summary
from mazecore.kit.progress import run_with_progress
from mazecore.kit.renderers._terminal import Drawing
from mazecore.kit.renderers.scene import Scene
from mazecore.kit.renderers.theme import wants_colour

_MOST_WATCHED = 1_000_000  # positions: watching more takes many times as long as solving


@frozen
class Ascii:
    """Draw the maze with the route, what was visited, and what is left in the fringe.

    It is in colour on a terminal, unless NO_COLOR is set, and plain ASCII anywhere else. For a
    maze that is no grid, it lists the route.
    """

    whole: bool = option(False, "Draw it all, even if it is huge or too wide for the terminal.")

    extensions = (".txt", ".log", ".out")

    def __call__(self, job: Job, out: TextIO) -> None:
        maze = job.maze
        if not isinstance(maze, Grid):
            result = job.run()
            out.writelines(f"{line}\n" for line in _route(result))
        else:
            result = self._draw(job, maze, out)
        print(summary(result), file=out)

    def _draw(self, job: Job, grid: Grid, out: TextIO) -> Result[Position]:
        colour = wants_colour(out)
        room = get_terminal_size().columns if out.isatty() and not self.whole else None
        if room and (width := Drawing(grid, narrow=True).width) > room:
            note(
                f"the drawing needs {width} columns and the terminal has {room}. "
                "Make a picture with -o route.png, or draw it anyway with --whole."
            )
            return job.run()
        scene: Scene[Position] = Scene()
        if self.whole or len(grid.floor) <= _MOST_WATCHED:
            result = run_with_progress(job, scene)
        else:
            note("the maze is huge, so only the route is drawn. To see the search, give --whole.")
            result = job.run()
        stopped_at = scene.current if result.status == "gave-up" else None
        narrow = bool(room and Drawing(grid, colour=colour).width > room)
        drawing = Drawing(
            grid, scene, result.path, current=stopped_at, colour=colour, narrow=narrow
        )
        out.writelines(f"{line}\n" for line in drawing.lines())
        print(f"\n{drawing.legend()}", file=out)
        return result


def _route(result: Result[Any]) -> list[str]:
    rows = list(zip(("start", *result.moves), map(printable, result.path), strict=False))
    # A graph's move is named for where it leads, which need not be said twice.
    rows = [("to" if move == f"to {state}" else printable(move), state) for move, state in rows]
    width = max((len(move) for move, _ in rows), default=0)
    return [f"{move:>{width}}  {state}" for move, state in rows]
