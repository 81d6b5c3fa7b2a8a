from collections.abc import Sequence
from typing import TextIO

from attrs import frozen

from mazecore import Job


@frozen
class Html:
    """Make a web page that plays the search: one file, which works offline.

    Step forwards and back, read the fringe, and point at a position to see the route to it. It
    plays grids and graphs, and refuses more than 6,000,000 events.
    """

    extensions = (".html", ".htm")
    media_type = "text/html"

    def __call__(self, job: Job, out: TextIO) -> None:
        self.race([job], out)

    def race(self, jobs: Sequence[Job], out: TextIO) -> None:
        """Play several searches of one maze side by side, with one slider."""
        from mazecore_renderer_html.page import page

        out.write(page(jobs))
