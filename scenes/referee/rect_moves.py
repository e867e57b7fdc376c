"""The referee's verdict on a move in a game's own terms, with a short cut for the moves that are plainly sound."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from hitbench.collision.response import Move, World
from hitbench.collision.vec import ZERO

from ..model.rects import Pair, Rect, RectMove, grown, overlap, tidy
from .faults import Allow, Fault
from .rules import judge
from .tolerances import TOLERANCE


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
        area = reach(asked, allow)
        asked = asked._replace(solids=[solid for solid in asked.solids if overlap(area, solid)])
    scene = asked.scene(fps=1.0)
    body = scene.body(scene.position, scene.velocity)
    return judge(body, Move(asked.center_at(to), ZERO), World(scene.solids, 1.0), 1.0, allow)


def reach(asked: RectMove, allow: Allow) -> Rect:
    """No solid outside this has any bearing on the move."""
    return grown(asked.rect, asked.speed + 2 * (allow.skin + allow.step + allow.snap) + asked.size / 4)


def is_plainly_sound(asked: RectMove, to: Pair) -> bool:
    """Whether it ends where sweeping one axis and then the other would, as nearly all of a game's moves do."""
    (x, y, w, h), (dx, dy) = asked.rect, asked.move
    close = TOLERANCE * asked.size / 4
    area = (min(x, x + dx), min(y, y + dy), w + abs(dx), h + abs(dy))
    solids = [solid for solid in asked.solids if overlap(area, solid)]

    def ends_there(first: int) -> bool:
        place = [x, y]
        for axis in (first, 1 - first):
            place[axis] += _free_way(place, (w, h), solids, axis, asked.move[axis])
        return abs(place[0] - to[0]) <= close and abs(place[1] - to[1]) <= close

    return ends_there(0) or ends_there(1)


def _free_way(place: Sequence[float], size: Pair, solids: list[Rect], axis: int, distance: float) -> float:
    other, free = 1 - axis, abs(distance)
    for solid in solids:
        if solid[other] < place[other] + size[other] and place[other] < solid[other] + solid[other + 2]:
            before, after = solid[axis] - place[axis] - size[axis], place[axis] - solid[axis] - solid[axis + 2]
            ahead, behind = (before, after) if distance > 0 else (after, before)
            if behind < 0:
                free = min(free, max(ahead, 0.0))
    return free if distance > 0 else -free
