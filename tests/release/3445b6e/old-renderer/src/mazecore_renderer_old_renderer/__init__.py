from collections import Counter
from itertools import groupby
from typing import TextIO

from attrs import frozen
from mazecore import Job, option
from mazecore.kit.words import printable, summary


@frozen
class OldRenderer:
    """Give the route as directions: right 3, down 2.

    `maze plugins` shows this docstring. Replace it along with the drawing.
    """

    # Each field is an option: this one is --tally on the command line.
    tally: bool = option(False, "Also count the search's events of each kind.")

    api_version = 1

    def __call__(self, job: Job, out: TextIO) -> None:
        # Run the job once. `job.maze` is the maze, and the function hears each event.
        events: Counter[str] = Counter()
        result = job.run(lambda event: events.update([event.kind]))

        for label, steps in groupby(result.moves):
            # A label can come from the user's file, so it is made safe for a terminal.
            print(printable(label), len(list(steps)), file=out)
        if self.tally:
            for kind, count in events.items():
                print(f"{count} times {kind}", file=out)
        print(summary(result), file=out)
