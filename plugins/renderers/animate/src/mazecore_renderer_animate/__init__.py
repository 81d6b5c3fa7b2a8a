from typing import TextIO

from attrs import frozen

from mazecore import Grid, Job, Unsuitable, option


@frozen
class Animate:
    """Play the search in the terminal, with the fringe and the counts beside the maze.

    Space pauses, n steps, v goes on to the next visit, + and - change the speed, Enter goes to the
    end and q quits. A maze too large for the window is scaled down, and z follows the search up
    close instead. In a pipe, it prints at most 100 plain frames.
    """

    speed: float | None = option(
        None, "Events a second. By default, enough to end in ten seconds.", least=0.1
    )
    paused: bool = option(False, "Begin paused, to go step by step.")

    def __call__(self, job: Job, out: TextIO) -> None:
        from mazecore_renderer_animate.playing import play

        if not isinstance(job.maze, Grid):
            raise Unsuitable(
                f"animate draws grids, and this is a {type(job.maze).__name__}. Use -o search.html "
                "or -o search.gif to play any search, or --renderer trace to tell it in words."
            )
        play(job, job.maze, out, speed=self.speed, paused=self.paused)
