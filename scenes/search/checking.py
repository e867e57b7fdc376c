"""Puts a function through the stock situations: the `check` command, less its output."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..model.rects import Trial
from ..movers.program import Program
from ..referee import KINDS, Allow, Fault
from ..referee.rect_moves import Outcome
from .shrinking import shrunk
from .stock import Fit, stock_trials
from .verdict import tried

PATIENCE = 0.1
"""Seconds that a situation may lose to hangs and restarts. Then the rest of it is skipped, and the run goes on."""
_VISIBLE = 1 / 4  # of the body: the least fault that makes a good example


class Finding(NamedTuple):
    """All the faults of one kind."""

    moves: int
    from_speed: float
    """The shortest move that had it."""
    where: list[str]
    example: Outcome

    @property
    def fault(self) -> Fault:
        assert self.example.fault
        return self.example.fault


@dataclass(frozen=True)
class Checked:
    moves: int
    skipped: int
    situations: int
    findings: dict[str, Finding]
    hint: str
    """Where it looks as if the function was not called the way it expects."""


def check(program: Program, fit: Fit, allow: Allow, track: Callable[[list[str]], Iterable[str]] = iter) -> Checked:
    stock, outcomes = stock_trials(fit), list[Outcome]()
    by_kind = defaultdict[str, list[tuple[str, Outcome]]](list)
    for name in track(list(stock)):
        lost = program.lost
        for trial in stock[name]:
            outcomes.append(outcome := tried(program, trial, allow))
            if outcome.fault:
                by_kind[outcome.fault.kind].append((name, outcome))
            if outcome.to is None and program.lost - lost > PATIENCE:
                break
    findings = {kind: _finding(by_kind[kind], program, fit, allow) for kind in KINDS if kind in by_kind}
    skipped = sum(map(len, stock.values())) - len(outcomes)
    return Checked(len(outcomes), skipped, len(stock), findings, _hint(outcomes, program))


def _finding(found: list[tuple[str, Outcome]], program: Program, fit: Fit, allow: Allow) -> Finding:
    faults = [(outcome, outcome.fault) for _, outcome in found if outcome.fault]
    kind, slowest = faults[0][1].kind, min(outcome.trial.speed for outcome, _ in faults)

    def attempt(trial: Trial) -> Outcome:
        nonlocal slowest
        outcome = tried(program, trial, allow)
        if outcome.fault and outcome.fault.kind == kind:
            slowest = min(slowest, trial.speed)
        return outcome

    least = min(_VISIBLE * min(fit.size), max(fault.size for _, fault in faults) / 2)
    # The situations come simplest first, and the first makes the best example. The slowest tells from what speed.
    example = shrunk(next(outcome for outcome, fault in faults if fault.size >= least), attempt, fit, least)
    if example.to:
        shrunk(min((outcome for outcome, _ in faults), key=lambda outcome: outcome.trial.speed), attempt, fit, 0.0)
    # Only the first hang was given the full time. One that is shown must be a real one.
    if kind == "hang" and example is not faults[0][0] and tried(program, example.trial, allow, patiently=True).to:
        example = faults[0][0]
    return Finding(len(found), slowest, list(dict.fromkeys(name for name, _ in found)), example)


def _hint(outcomes: list[Outcome], program: Program) -> str:
    if program.form != "move":
        return ""
    if all(outcome.fault and outcome.fault.kind == "crash" for outcome in outcomes):
        return "Every call crashed. It is given a rect, the move as (dx, dy) and a list of rects, in that order."
    if all(outcome.to == outcome.trial.rect[:2] for outcome in outcomes):
        return (
            "The rect never moved. It must be changed in place or returned; a bare (x, y) is not taken for a position."
        )
    return ""
