import json
from typing import Any, TextIO

from attrs import frozen

from mazecore import Event, Job
from mazecore.kit.json_data import plain


@frozen
class Events:
    """Print each event as a line of JSON, as it happens: add, skip, visit, retreat, goal.

    Every line has `event` and `state`. Where the solver tells them, it also has `parent`, `via`,
    `cost`, `estimate` and `reason`. The first visit of a round of iterative deepening also has
    `round` and `bound`.
    """

    extensions = (".jsonl", ".ndjson")

    def __call__(self, job: Job, out: TextIO) -> None:
        def write(event: Event[Any]) -> None:
            details = {key: value for key, value in plain(event).items() if value is not None}
            print(json.dumps({"event": details.pop("kind"), **details}), file=out)

        job.run(write)
