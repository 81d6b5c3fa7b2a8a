from typing import Any, TextIO

from attrs import frozen

from mazecore import Event, Job, option
from mazecore.kit import words
from mazecore.kit.scene import Scene


@frozen
class Trace:
    """Tell the search in words, as on a blackboard: each removal, addition and skip.

    After each removal comes the fringe, the oldest node first.
    """

    shown: int = option(30, "List at most this many nodes of the fringe.", least=2)

    def __call__(self, job: Job, out: TextIO) -> None:
        board = _Blackboard(out, self.shown)
        result = job.run(board.write)
        board.show_fringe()
        if result.path:
            print("route:", " ".join(map(words.printable, result.path)), file=out)
        print(words.summary(result), file=out)


class _Blackboard:
    def __init__(self, out: TextIO, shown: int) -> None:
        self.out, self.shown = out, shown
        self.scene: Scene[Any] = Scene()
        self.changed = False

    def write(self, event: Event[Any]) -> None:
        waited = self.scene.is_waiting(event.state)
        removal = waited and (event.kind in ("visit", "goal") or event.reason == "stale")
        text = words.sentence(event)
        if removal or event.kind == "visit":
            self.show_fringe()
            number = f"{self.scene.visits + 1}." if event.kind == "visit" else ""
            text = (
                f"{number:<4} {text.replace('visit', 'remove', 1) if removal and number else text}"
            )
        elif event.kind != "retreat" and event.via:
            text = f"       {words.printable(event.via) + ':':<6} {text}"
        else:
            text = f"     {text}"
        print(text, file=self.out)
        self.scene(event)
        self.changed = self.changed or removal or event.kind == "add"

    def show_fringe(self) -> None:
        if not self.changed:
            return
        self.changed = False
        waiting, half = self.scene.fringe, self.shown // 2
        if len(waiting) > self.shown:
            gap = f"... {len(waiting) - 2 * half} more ..."
            names = [*map(words.name, waiting[:half]), gap, *map(words.name, waiting[-half:])]
        else:
            names = list(map(words.name, waiting))
        print(f"     fringe: [{', '.join(names)}]", file=self.out)
