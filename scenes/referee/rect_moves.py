"""The referee's verdict on a move in a game's own terms, with a short cut for the moves that are plainly sound."""

from __future__ import annotations

from typing import Any, NamedTuple

from hitbench.collision.response import Body, Move, World
from hitbench.collision.vec import ZERO

from ..model.rects import Pair, Rect, RectMove, grown, overlapping, tidy
from .attempt import Attempt
from .axis_by_axis import ends_as_swept
from .faults import Allow, Fault
from .rules import fault_of
from .tolerances import PLAINLY, TOLERANCE


class Outcome(NamedTuple):
    asked: RectMove
    to: Pair | None
    """None after a hang or a crash."""
    fault: Fault | None

    @staticmethod
    def failed(asked: RectMove, kind: str, detail: str) -> Outcome:
        return Outcome(asked, None, Fault(kind, 0.0, asked.center_at(asked.rect[:2]), ZERO, detail))

    def line(self) -> dict[str, Any]:
        plane = {} if self.asked.plane == "xy" else {"plane": self.asked.plane}
        return self.asked.line() | {"to": self.to and tidy(self.to)} | plane


def verdict(asked: RectMove, to: Pair, allow: Allow) -> Fault | None:
    return None if is_plainly_sound(asked, to) else refereed(asked, to, allow)


def refereed(asked: RectMove, to: Pair, allow: Allow) -> Fault | None:
    if not asked.starts_inside:  # if it does, depenetration may lead past any of them
        asked = asked._replace(solids=overlapping(reach(asked, allow), asked.solids))
    return fault_of(attempt_of(asked, to, allow))


def attempt_of(asked: RectMove, to: Pair, allow: Allow) -> Attempt:
    (shape, *solids), start = asked.boxes(), asked.center_at(asked.rect[:2])
    body = Body(shape.moved(start), start, asked.vector(*asked.move, 0.0))
    return Attempt(body, Move(asked.center_at(to), ZERO), World(solids, 1.0), 1.0, allow)


def reach(asked: RectMove, allow: Allow) -> Rect:
    """No solid outside this has any bearing on the move."""
    return grown(asked.rect, asked.speed + 2 * (allow.skin + allow.step + allow.snap + allow.nudge) + asked.size / 4)


def is_plainly_sound(asked: RectMove, to: Pair) -> bool:
    (x, y, w, h), (dx, dy) = asked.rect, asked.move
    area = (min(x, x + dx), min(y, y + dy), w + abs(dx), h + abs(dy))
    solids = [(rect[:2], (rect[0] + rect[2], rect[1] + rect[3])) for rect in overlapping(area, asked.solids)]
    close = PLAINLY * TOLERANCE * asked.size
    return ends_as_swept(((x, y), (x + w, y + h)), asked.move, (to[0] - x, to[1] - y), solids, close, 0.0)
