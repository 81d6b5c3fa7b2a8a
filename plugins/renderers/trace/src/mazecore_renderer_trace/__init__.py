from typing import Any, TextIO

from attrs import frozen

from mazecore import Event, Job, option
from mazecore.kit import messages
from mazecore.kit.renderers.scene import Scene


@frozen
class Trace:
    """Tell the search in words, as on a blackboard: each removal, addition and skip.

    Beside each change is the fringe as it then stands, the oldest node first.
    """

    shown: int = option(12, "List at most this many nodes of the fringe.", least=2)

    def __call__(self, job: Job, out: TextIO) -> None:
        scene: Scene[Any] = Scene()

        def write(event: Event[Any]) -> None:
            before = scene.fringe_size
            scene(event)
            line = _line(event, scene.visits, removed=scene.fringe_size < before)
            if scene.fringe_size != before:
                line = f"{line:50} fringe: [{self._listed(scene.fringe)}]"
            print(line, file=out)

        result = job.run(write)
        if result.path:
            print("route:", *map(messages.printable, result.path), file=out)
        print(messages.summary(result), file=out)

    def _listed(self, waiting: list[Event[Any]]) -> str:
        if len(waiting) <= self.shown:
            return ", ".join(map(messages.name, waiting))
        half = self.shown // 2
        gap = f"... {len(waiting) - 2 * half} more ..."
        return ", ".join(
            [*map(messages.name, waiting[:half]), gap, *map(messages.name, waiting[-half:])]
        )


def _line(event: Event[Any], visits: int, removed: bool) -> str:
    """Visits are numbered, and what happens to their neighbours is indented below them."""
    text = messages.sentence(event)
    if event.kind == "visit":
        return f"{f'{visits}.':4} {text.replace('visit', 'remove', 1) if removed else text}"
    if event.via and not removed and event.kind != "retreat":
        return f"       {messages.printable(event.via) + ':':6} {text}"
    return f"     {text}"
