"""The frames around a fault, as a trace that `view` and `judge` open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..formats.frame_trace import trace_text
from ..model.rects import overlap
from .jitter import Flag, says_grounded
from .steps import Step
from .suspects import Judge, Suspect
from .wanted import estimate

_BEFORE, _AFTER = 90, 20  # frames


class Trace(NamedTuple):
    text: str
    frame: int
    """That of the fault, from 1."""


def trace_of(suspect: Suspect, steps: Sequence[Step], judge: Judge, flag: Flag | None) -> Trace | None:
    """Only the fault's own frame has a ghost. Any other wanted what its tests suggest, unless that makes a fault."""
    number = suspect.step.number
    steps = [step for step in steps if number - _BEFORE <= step.number < number + _AFTER]
    # The game tests only what is near. The rest stays in view, unless the body goes where it was.
    moving = {r for step in steps for each in step.obstacles if any(each.shift) for r in (each.rect, each.before)}
    still = {each.rect: each for step in steps for each in step.obstacles if each.rect not in moving}
    for step in steps:
        tested = {each.rect for each in step.obstacles}
        still = {r: each for r, each in still.items() if r in tested or each.is_one_way or not overlap(step.end, r)}
    frames = []
    for step in steps:
        wanted = suspect.wanted if step.number == number else step.moved if judge.suspect(step) else estimate(step)
        obstacles = [*still.values(), *(each for each in step.obstacles if each.rect not in still)]
        attempt = step._replace(obstacles=obstacles).attempt(wanted, judge.allow, says_grounded(flag, step))
        frames.append((attempt.body, attempt.move, attempt.world, attempt.dt))
    at = sum(step.number <= number for step in steps)
    return Trace(trace_text(suspect.fault.kind, judge.allow, frames), at) if frames else None
