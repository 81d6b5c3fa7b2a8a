import json
from typing import TextIO

from attrs import frozen

from mazecore import Job
from mazecore.kit.json_data import plain, result_data


@frozen
class Json:
    """Print the result as one JSON object: status, path, moves, cost and counts."""

    extensions = (".json",)

    def __call__(self, job: Job, out: TextIO) -> None:
        data = result_data(job.run())
        print(json.dumps(data | plain(job.details())), file=out)
