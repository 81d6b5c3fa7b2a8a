from collections.abc import Mapping, Sequence
from typing import TextIO

from attrs import frozen

from mazecore import Job


@frozen
class Html:
    """Make a web page that plays the search: one file, which works offline.

    Step forwards and back, read the fringe, and point at a position to see the route to it. It
    plays any maze, and refuses more than 6,000,000 events.
    """

    extensions = (".html", ".htm")
    media_type = "text/html"

    def __call__(self, job: Job, out: TextIO) -> None:
        self.race([job], out)

    def race(
        self, jobs: Sequence[Job], out: TextIO, missing: Mapping[str, str] | None = None
    ) -> None:
        """Play several searches of one maze side by side, with one slider.

        `missing` names the solvers that have no search to play, and says why.
        """
        from mazecore_renderer_html.page import page

        out.write(page(jobs, missing or {}))
