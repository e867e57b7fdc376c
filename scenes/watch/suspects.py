"""Has the referee judge each move with the estimate of what it wanted, and confirms a suspect by its ghost.

A ghost is the same frame played again, with the tests against some solids answering no. It takes a replay from the
start of the episode, so only a few frames can have one.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from hitbench.collision.vec import ZERO

from ..model.rects import Pair, Rect, RectMove, grown, overlap, span
from ..referee import Allow, Fault
from ..referee.faults import measure
from ..referee.rect_moves import is_plainly_sound
from ..referee.rules import fault_of
from .frames import Site, depth, is_above, is_inside
from .game import Game, Run
from .placements import Placements
from .solids import Solids
from .steps import Obstacle, Step
from .tolerances import LEAST_FLING, REACTION, ROUNDING
from .wanted import estimate, hits_of, throwers

LOST_MOTION = ("gap", "stick", "snag")
_PENETRATION = ("sink", "tunnel")


class Suspect(NamedTuple):
    step: Step
    wanted: Pair
    fault: Fault
    axis: int = 0
    """Along which it went wrong."""
    site: Site | None = None
    """Of the test that had most to do with it."""
    culprits: Sequence[Rect] = ()
    """The solids that its ghost does not meet. With none, it needs no ghost."""
    probe: int = 0
    """The number of the first probe that met one."""
    flag: str = ""
    """The variable that is at fault, if it is not the position."""


class Judge:
    def __init__(self, solids: Solids, placements: Placements, allow: Allow) -> None:
        self._solids, self._placements, self.allow = solids, placements, allow
        self._faults: dict[object, Fault | None] = {}

    def suspect(self, step: Step) -> Suspect | None:
        wanted = estimate(step)
        fault = self._grown_into(step) or self._fault(step, wanted)
        if not fault or fault.kind in self.allow.kinds:
            return None
        if fault.kind in _PENETRATION:
            return self._with_its_solids(step, wanted, fault)
        if fault.kind == "fling":
            axis = int(abs(wanted[1] - step.moved[1]) > abs(wanted[0] - step.moved[0]))
            is_far = fault.size > LEAST_FLING * step.end[axis + 2] and step.end[:2] not in self._placements.spawns
            hits = throwers(step, hits_of(step), axis) if is_far else []
        else:
            axis = int(abs(fault.vector.y) > abs(fault.vector.x))
            hits = [hit for hit in hits_of(step) if (hit.offset[axis] - step.moved[axis]) * wanted[axis] > 0]
        if not hits or fault.kind not in ("fling", *LOST_MOTION) or _is_carried(step, wanted, axis):
            return None
        culprits = [solid for hit in hits for solid in hit.solids]
        return Suspect(step, wanted, fault, axis, hits[0].probe.site, culprits, hits[0].number)

    def confirmed(self, game: Game, suspect: Suspect) -> Suspect | None:
        """With the wanted move and the fault as its ghost has measured them."""
        step, kind = suspect.step, suspect.fault.kind
        if not suspect.culprits:
            return suspect
        real = step.episode.frames[step.number : step.number + (REACTION if kind in _PENETRATION else 1)]
        with Run(game) as run:
            run.follow(step.episode, step.number)
            ghosts = run.play([frame.input for frame in real], hidden=suspect.culprits, hide_from=suspect.probe)
            moved = run.episode.moved(step.number)
        if not moved or [ghost.body for ghost in ghosts] == [frame.body for frame in real]:
            return None
        if kind in _PENETRATION:
            return suspect
        wanted = (moved[0], suspect.wanted[1]) if suspect.axis == 0 else (suspect.wanted[0], moved[1])
        fault = None if self._placements.is_one(step, wanted) else self._fault(step, wanted)
        return suspect._replace(wanted=wanted, fault=fault) if fault and fault.kind == kind else None

    def _fault(self, step: Step, wanted: Pair) -> Fault | None:
        """A platform may move after it was tested, with the body or without. A fault must hold for both places."""
        (x, y, w, h), (dx, dy) = step.start, wanted
        area = grown(span([step.start, step.end, (x + dx, y + dy, w, h)]), min(w, h))
        near = [each for each in step.obstacles if overlap(area, each.rect) and _counts(step, each)]
        fault = self._refereed(step._replace(obstacles=near), wanted)
        if fault and any(each.partner.later != each.rect for each in near):
            return self._refereed(step._replace(obstacles=[each.later() for each in near]), wanted) and fault
        return fault

    def _refereed(self, step: Step, wanted: Pair) -> Fault | None:
        asked = RectMove(step.start, wanted, [obstacle.rect for obstacle in step.obstacles])
        if is_plainly_sound(asked, step.end[:2]) and not any(overlap(step.end, rect) for rect in asked.solids):
            return None
        # A fault takes the referee a hundred times as long, and the same one is made at tile after tile.
        x, y, w, h = step.start
        around = tuple((each.rect[0] - x, each.rect[1] - y, *each.rect[2:], *each[1:]) for each in step.obstacles)
        situation = (w, h, wanted, step.moved, around)
        if situation not in self._faults:
            fault = fault_of(step.attempt(wanted, self.allow))
            self._faults[situation] = fault and fault._replace(position=fault.position - step.center)
        return (known := self._faults[situation]) and known._replace(position=known.position + step.center)

    def _grown_into(self, step: Step) -> Fault | None:
        """To the referee, such a move would start inside the solid."""
        before = step.episode.frames[step.number - 1].body
        if not before or before[2:] == step.end[2:]:
            return None
        entered = [each.rect for each in step.obstacles if _has_sunk(step, each) and not overlap(before, each.rect)]
        deepest = max((min(depth(step.end, rect, 0), depth(step.end, rect, 1)) for rect in entered), default=0.0)
        told = f"The body changed its size, and ended {measure(deepest)} deep in a solid."
        is_deep = deepest > max(LEAST_FLING * min(step.end[2:]), self.allow.skin)
        return Fault("sink", deepest, step.center, ZERO, told) if is_deep else None

    def _with_its_solids(self, step: Step, wanted: Pair, fault: Fault) -> Suspect | None:
        """A ghost shows that the game minds them at all. One that no test met must be known for a solid."""
        if fault.kind == "sink":
            partners = [each.partner for each in step.obstacles if _has_sunk(step, each)]
            axis = int(abs(fault.vector.y) >= abs(fault.vector.x))
        else:
            way = span([step.start, step.end])
            partners = [each.partner for each in step.obstacles if overlap(way, each.rect) and _counts(step, each)]
            axis = int(abs(step.moved[1]) / step.end[3] >= abs(step.moved[0]) / step.end[2])
        if not partners:
            return None
        suspect = Suspect(step, wanted, fault, axis, min(site for partner in partners for site in partner.sites))
        if fault.kind == "sink" or any(hit in partners for probe in step.frame.probes for hit in probe.hits):
            frames = step.episode.frames[step.number : step.number + REACTION]
            rects = (partner.rect for frame in frames for partner in frame.partners)
            return suspect._replace(culprits=[rect for rect in rects if any(_is_same(rect, p.rect) for p in partners)])
        return suspect if all(map(self._solids.is_sure, partners)) else None


def _counts(step: Step, obstacle: Obstacle) -> bool:
    """A game may pass through a one-way platform as it likes. That is a fault only if its test missed it."""
    if not obstacle.is_one_way or is_above(step.end, obstacle.rect):
        return True
    tests = [probe for probe in step.frame.probes if probe.site in obstacle.partner.sites]
    is_missed = not any(obstacle.partner in probe.hits for probe in tests) and not overlap(step.end, obstacle.rect)
    return is_missed and any(not is_above(probe.rect, obstacle.rect) for probe in tests)


def _is_carried(step: Step, wanted: Pair, axis: int) -> bool:
    """A platform may take the body along in the very frame in which it lands, which the referee does not expect."""
    touched = (each for each in step.obstacles if is_inside(step.end, each.partner.later, -ROUNDING))
    rides = (each.later().shift[axis] or each.shift[axis] for each in touched)
    return any(ride and abs(wanted[axis] + ride - step.moved[axis]) <= ROUNDING for ride in rides)


def _has_sunk(step: Step, obstacle: Obstacle) -> bool:
    places = (obstacle.rect, obstacle.partner.later)
    return not obstacle.is_one_way and all(is_inside(step.end, rect, ROUNDING) for rect in places)


def _is_same(a: Rect, b: Rect) -> bool:
    """Though it may have moved a little."""
    return a[2:] == b[2:] and abs(a[0] - b[0]) < a[2] / 2 and abs(a[1] - b[1]) < a[3] / 2
