"""Which of several solids a moving shape runs into first."""

from collections.abc import Iterable
from typing import NamedTuple

from ..impact.records import Impact
from .model import Solid


class Blocker(NamedTuple):
    impact: Impact
    solid: Solid


def earliest(blockers: Iterable[Blocker], instant: float) -> Blocker | None:
    """Of hits within an instant of each other, a face goes before an edge.

    Landing on a seam meets one tile's face and the next tile's edge together. Once the face has been dealt with,
    the edge is only grazed; taken first, it would be a wall.
    """
    in_order = sorted(blockers, key=lambda blocker: blocker.impact.time)
    if not in_order:
        return None
    time = in_order[0].impact.time
    faces = (b for b in in_order if b.impact.feature == "face" and b.impact.time <= time + instant)
    impact, solid = next(faces, in_order[0])
    return Blocker(impact._replace(time=time), solid)
