"""Estimates the move that a game wanted from the places that it tested. That is often wrong, so it only suspects."""

from __future__ import annotations

from typing import NamedTuple

from ..model.rects import Pair, Rect
from .frames import Probe, displacement, is_above, room
from .steps import Step
from .tolerances import ROUNDING


class Hit(NamedTuple):
    """A probe that met something which may stop the body."""

    number: int
    probe: Probe
    offset: Pair
    """From where the frame began."""
    solids: list[Rect]


def hits_of(step: Step) -> list[Hit]:
    met = [(number, probe) for number, probe in enumerate(step.frame.probes) if probe.hits]
    stoppers = {
        each.partner
        for each in (step.obstacles if met else ())
        if not each.is_one_way or (is_above(step.start, each.rect) and is_above(step.end, each.rect))
    }
    return [
        Hit(number, probe, displacement(step.start, probe.rect), solids)
        for number, probe in met
        if (solids := [hit.rect for hit in probe.hits if hit in stoppers])
    ]


def estimate(step: Step) -> Pair:
    """On each axis, as far as a test that said yes had tried to go."""
    hits = hits_of(step)

    def along(axis: int) -> float:
        if pushes := throwers(step, hits, axis):
            return pushes[0].offset[axis]
        moved = step.moved[axis]
        return max([moved, *(hit.offset[axis] for hit in hits if hit.offset[axis] * moved >= 0)], key=abs)

    return (along(0), along(1)) if hits else step.moved


def throwers(step: Step, hits: list[Hit], axis: int) -> list[Hit]:
    """If the body ends against a solid that it met, and beyond all that it had tried by then: the hits that did it."""
    moved, offsets, last = step.moved[axis], [0.0], None
    for number, hit in enumerate(hits):
        offsets.append(hit.offset[axis])
        if min(offsets) - ROUNDING <= moved <= max(offsets) + ROUNDING:
            break
        if any(abs(room(step.end, solid, axis, way)) <= ROUNDING for solid in hit.solids for way in (-1, 1)):
            last = number
    if last is None:
        return []
    # Each push may have led into another solid.
    first = next((n for n in range(last) if _is_pushed(hits[n], hits[n + 1], axis, moved)), last)
    return hits[first : last + 1]


def _is_pushed(hit: Hit, following: Hit, axis: int, way: float) -> bool:
    return any(room(following.probe.rect, solid, axis, -way) == 0 for solid in hit.solids)
