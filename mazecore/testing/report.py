"""What is being checked, and what was found."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from textwrap import fill
from typing import Any

from attrs import define, field, frozen

from mazecore.errors import MazeError, Unsuitable
from mazecore.kit.messages import printable
from mazecore.registry.options import Options, flag, options_of
from mazecore.registry.plugin import Plugin, describe
from mazecore.testing.timeout import Hang, patience

_MOST_DETAILS = 2


@frozen
class Subject:
    """A plugin with its options, and the settings of the check."""

    plugin: Plugin
    options: Mapping[str, object]
    seed: int
    timeout: float
    promises: tuple[str, ...] = ()

    @property
    def takes_seed(self) -> bool:
        return "seed" in options_of(self.plugin.load())

    def arguments(self) -> dict[str, object]:
        given = Options({**self.options, "seed": self.seed})
        arguments = given.take(self.plugin)
        given.finish()
        return arguments

    def make(self) -> Any:
        """A new instance."""
        found = self.plugin.load()
        return found(**self.arguments()) if isinstance(found, type) else found

    def words(self) -> str:
        """The plugin and its options, as they are typed."""
        words = [self.plugin.reference]
        for name, value in self.options.items():
            words += (
                [flag(name if value else f"no_{name}")]
                if isinstance(value, bool)
                else [flag(name), str(value)]
            )
        return shlex.join(words)


@frozen
class Fault:
    """What went wrong, in a sentence, and the lines that show it."""

    message: str
    detail: tuple[str, ...] = ()


@define
class Report:
    """Each check by name, and the first fault found by each that failed."""

    subject: Subject
    checks: list[str]
    faults: dict[str, Fault] = field(factory=dict)
    remarks: list[str] = field(factory=list)
    refusals: int = 0
    cut_short: bool = False

    def fail(self, check: str, message: str, *detail: str) -> None:
        self.faults.setdefault(check, Fault(message, detail))

    @contextmanager
    def trying(self, check: str, what: str) -> Iterator[None]:
        """Run some of the plugin's code. A crash or a hang fails `check`; a refusal is counted."""
        try:
            with patience(self.subject.timeout * (0.1 if self.cut_short else 1)):
                yield
        except Unsuitable:
            self.refusals += 1
        except Hang as hang:
            self.fail(check, f"On {what}, {hang}")
            self.cut_short = True
        except (Exception, SystemExit) as error:
            reason = error if isinstance(error, MazeError) else f"it raised {describe(error)}"
            self.fail(check, f"On {what}: {reason}")

    def __str__(self) -> str:
        return "\n".join(printable(line) for text in self._lines() for line in text.split("\n"))

    def _lines(self) -> Iterator[str]:
        subject, failed = self.subject, [check for check in self.checks if check in self.faults]
        plugin = subject.plugin
        yield f"Checking the {plugin.kind} {plugin.name}, with seed {subject.seed}.\n"
        for check in self.checks:
            yield f"  {'FAIL' if check in failed else '?' if self.cut_short else 'ok':4}  {check}"
        yield from (f"\n{fill(remark, 96)}" for remark in self.remarks)
        for index, check in enumerate(failed):
            fault = self.faults[check]
            yield f"\nFAIL: {check}\n{fill(fault.message, 96)}"
            yield from fault.detail if index < _MOST_DETAILS else ()
        if not failed:
            yield "\nAll checks passed."
            return
        held = "".join(f" --promise {promise}" for promise in subject.promises)
        yield f"\nTo check again:\n    maze check {subject.words()}{held} --seed {subject.seed}"
