"""The referee's verdict on a move in a game's own terms, with a short cut for the moves that are plainly sound."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from hitbench.collision.response import Move, World
from hitbench.collision.vec import ZERO

from ..model.rects import Pair, Rect, Trial, grown, overlap, tidy
from .faults import Allow, Fault
from .rules import judge
from .tolerances import TOLERANCE


class Outcome(NamedTuple):
    trial: Trial
    to: Pair | None
    """None after a hang or a crash."""
    fault: Fault | None

    @staticmethod
    def failed(trial: Trial, kind: str, detail: str) -> Outcome:
        return Outcome(trial, None, Fault(kind, 0.0, trial.center_at(trial.rect[:2]), ZERO, detail))

    def line(self) -> dict[str, Any]:
        plane = {} if self.trial.plane == "xy" else {"plane": self.trial.plane}
        return self.trial.line() | {"to": self.to and tidy(self.to)} | plane


def verdict(trial: Trial, to: Pair, allow: Allow) -> Fault | None:
    return None if is_plainly_sound(trial, to) else refereed(trial, to, allow)


def refereed(trial: Trial, to: Pair, allow: Allow) -> Fault | None:
    if not trial.starts_inside:  # if it does, the way out may lead past any of them
        area = reach(trial, allow)
        trial = trial._replace(solids=[solid for solid in trial.solids if overlap(area, solid)])
    scene = trial.scene(fps=1.0)
    body = scene.body(scene.position, scene.velocity)
    return judge(body, Move(trial.center_at(to), ZERO), World(scene.solids, 1.0), 1.0, allow)


def reach(trial: Trial, allow: Allow) -> Rect:
    """No solid outside this has any bearing on the move."""
    return grown(trial.rect, trial.speed + 2 * (allow.skin + allow.step + allow.snap) + trial.size / 4)


def is_plainly_sound(trial: Trial, to: Pair) -> bool:
    """Whether it ends where sweeping one axis and then the other would, as nearly all of a game's moves do."""
    (x, y, w, h), (dx, dy) = trial.rect, trial.move
    close = TOLERANCE * trial.size / 4
    area = (min(x, x + dx), min(y, y + dy), w + abs(dx), h + abs(dy))
    solids = [solid for solid in trial.solids if overlap(area, solid)]

    def ends_there(first: int) -> bool:
        place = [x, y]
        for axis in (first, 1 - first):
            place[axis] += _free_way(place, (w, h), solids, axis, trial.move[axis])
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
