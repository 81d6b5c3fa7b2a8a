"""Putting a solver through the battery."""

from __future__ import annotations

from attrs import evolve

from mazecore import Promises
from mazecore.kit.messages import plural
from mazecore.search.validation import same
from mazecore.testing import trial as checks
from mazecore.testing.battery import CORRIDOR, SEALED, Case, battery
from mazecore.testing.oracle import best_route
from mazecore.testing.report import Report, Subject
from mazecore.testing.showing import show
from mazecore.testing.shrinking import shrink
from mazecore.testing.trial import Candidate, Trial

_PROMISES = {"complete": checks.COMPLETE, "fewest_steps": checks.FEWEST, "least_cost": checks.LEAST}


def check(subject: Subject) -> Report:
    report = Report(subject, [checks.ENDS])
    with report.trying(checks.ENDS, "being made"):
        promises = promises_of(subject.make(), subject, Promises())
    if not report.faults:
        candidate = Candidate(subject.make, promises, repeatable=True, timeout=subject.timeout)
        report.checks.clear()
        examine(candidate, report, "--solver")
    return report


def promises_of(plugin: object, subject: Subject, otherwise: Promises) -> Promises:
    """The plugin's own promises, and those that the user wants it held to."""
    own = getattr(plugin, "promises", otherwise)
    if not isinstance(own, Promises):
        raise TypeError(f"`promises` is {own!r:.60}, not a mazecore.Promises")
    return evolve(own, **{name.replace("-", "_"): True for name in subject.promises})  # type: ignore[arg-type]


def examine(candidate: Candidate, report: Report, flag: str) -> None:
    """Add a solver's checks to the report, with the smallest maze for each one that fails."""
    subject, promises = report.subject, candidate.promises
    kept = [check for name, check in _PROMISES.items() if getattr(promises, name)]
    report.checks += [checks.ENDS, checks.LEGAL, checks.STATUS, checks.COSTS, *kept, checks.COUNTS]
    report.checks += [checks.LIMIT, *[checks.SEED] * candidate.repeatable, checks.EVENTS]
    arguments = f"{flag} {subject.words()}" + f" --seed {subject.seed}" * subject.takes_seed

    trials = [Trial(candidate, case) for case in battery(subject.seed)]
    trials += [Trial(candidate, case, unlimited=True) for case in (CORRIDOR, SEALED)]
    for trial in trials:
        for check, message in trial.faults().items():
            if check not in report.faults:
                smallest, message = _smallest(trial, check, message)
                report.fail(check, message, *show(smallest, check, arguments))
        trial.events.clear()
        if trial.hung:
            report.cut_short = True
            return

    refusals = [trial.refusal for trial in trials if trial.refusal]
    if len(refusals) == len(trials):
        report.fail(checks.ENDS, f"It refused every maze: {refusals[0]}")
    if checks.ENDS in report.faults:
        return
    if any(trial.leaves_ghosts for trial in trials):
        report.remarks.append(
            "It drops nodes without saying so, and drawings will show them as still in the fringe. "
            'When it passes over one that it has taken out: watch(Event.of("skip", node, "stale")).'
        )
    report.remarks.append(_tally(trials, len(refusals)))
    if not (report.faults or promises.least_cost or promises.fewest_steps or promises.any_angle):
        report.remarks[-1] += (
            " It makes no promise about that. To hold it to one, give it "
            "`promises = Promises(complete=True, least_cost=True)`, or add --promise least-cost."
        )


def _smallest(trial: Trial, check: str, message: str) -> tuple[Trial, str]:
    candidate = trial.candidate
    # Waiting the full time for each smaller maze would take minutes. The last one gets it.
    hasty = evolve(candidate, timeout=candidate.timeout / 100) if trial.hung else candidate

    def still_fails(case: Case) -> bool:
        attempt = Trial(hasty, case, trial.unlimited)
        return check in attempt.faults() and attempt.hung == trial.hung

    case = shrink(trial.case, still_fails)
    if case is not trial.case:
        smallest = Trial(candidate, case, trial.unlimited)
        if found := smallest.faults().get(check):
            return smallest, found
    return trial, message


def _tally(trials: list[Trial], refused: int) -> str:
    solvable = best = 0
    for trial in trials:
        least = best_route(trial.case.maze).cost
        if trial.result and least is not None:
            cost = trial.result.cost
            solvable += 1
            best += isinstance(cost, int | float) and (cost <= least or same(cost, least))
    tried = plural(len(trials) - refused, "maze") + (f" and refused {refused}" if refused else "")
    return f"It tried {tried}. Of the {solvable} with a route, it found the cheapest on {best}."
