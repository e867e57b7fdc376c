"""Puts a function through the stock situations: the `check` command, less its output."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from ..movers.program import Program
from ..referee import KINDS, Allow
from ..referee.rect_moves import Outcome
from .shrink import Simplification, at_origin, fewer_solids, shorter, shrink, trimmed
from .single_moves import first_move, sighting_of, tried
from .stock import Fit, stock_moves
from .trial import Finding, Sighting, Trial

PATIENCE = 0.1
"""Seconds that a situation may lose to hangs and restarts. Then the rest of it is skipped, and the run goes on."""
_SHRINKING_PATIENCE = 2.0
_VISIBLE = 1 / 4  # of the body: the least fault that makes a good example


@dataclass(frozen=True)
class Checked:
    moves: int
    skipped: int
    situations: int
    findings: dict[str, Finding]
    hint: str
    """Where it looks as if the function was not called the way it expects."""


def check(program: Program, fit: Fit, allow: Allow, track: Callable[[list[str]], Iterable[str]] = iter) -> Checked:
    stock, outcomes = stock_moves(fit), list[Outcome]()
    by_kind = defaultdict[str, list[tuple[str, Outcome]]](list)
    for name in track(list(stock)):
        lost = program.lost
        for asked in stock[name]:
            outcomes.append(outcome := tried(program, asked, allow))
            if outcome.fault:
                by_kind[outcome.fault.kind].append((name, outcome))
            if outcome.to is None and program.lost - lost > PATIENCE:
                break
    findings = {kind: _finding(by_kind[kind], program, fit, allow) for kind in KINDS if kind in by_kind}
    skipped = sum(map(len, stock.values())) - len(outcomes)
    return Checked(len(outcomes), skipped, len(stock), findings, _hint(outcomes, program))


def _finding(found: list[tuple[str, Outcome]], program: Program, fit: Fit, allow: Allow) -> Finding:
    faults = [(outcome, outcome.fault) for _, outcome in found if outcome.fault]
    slowest = min((outcome for outcome, _ in faults), key=lambda outcome: outcome.asked.speed)
    kind, speeds, lost = faults[0][1].kind, [slowest.asked.speed], program.lost

    def attempt(trial: Trial) -> Sighting | None:
        asked = first_move(trial)
        if not fit.can_ask(asked) or program.lost - lost > _SHRINKING_PATIENCE:
            return None
        outcome = tried(program, asked, allow)
        if not (outcome.fault and outcome.fault.kind == kind):
            return None
        speeds.append(asked.speed)
        return sighting_of(outcome, fit.is_3d)

    ways: list[Simplification] = [
        partial(at_origin, fit.tile), fewer_solids, partial(shorter, fit.pixel), partial(trimmed, fit.pixel)
    ]  # fmt: skip
    # The situations come simplest first, and the first makes the best example. The slowest tells from what speed.
    least = min(_VISIBLE * min(fit.size), max(fault.size for _, fault in faults) / 2)
    visible = [outcome for outcome, fault in faults if fault.size >= least]
    first = sighting_of(min(visible, key=lambda outcome: outcome.asked.plane != "xy"), fit.is_3d)
    example = shrink(first, attempt, ways, least)
    if slowest.to:
        shrink(sighting_of(slowest, fit.is_3d), attempt, ways)
    # Only the first hang was given the full time. One that is shown must be a real one.
    if kind == "hang" and example is not first and tried(program, first_move(example.trial), allow, patiently=True).to:
        example = sighting_of(faults[0][0], fit.is_3d)
    return Finding(example, min(speeds), len(found), list(dict.fromkeys(name for name, _ in found)))


def _hint(outcomes: list[Outcome], program: Program) -> str:
    if program.form != "move":
        return ""
    if all(outcome.fault and outcome.fault.kind == "crash" for outcome in outcomes):
        return (
            "Every call crashed. It is given a rect, the move as (dx, dy) and a list of rects, in that order. "
            "If it is a step(body, world, dt), say --form step."
        )
    if all(outcome.to == outcome.asked.rect[:2] for outcome in outcomes):
        return (
            "The rect never moved. It must be changed in place or returned; a bare (x, y) is not taken for a position."
        )
    return ""
