"""The faults of one move. The places that a game tests suggest what it wanted; only a ghost can tell for sure.

A ghost is the same frame played again, with the tests against some solids answering no. It takes a replay from the
start of the episode, so the estimate picks the few frames that deserve one.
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
from .frames import Probe, Site, depth, displacement, is_inside, room
from .game import Game, Run
from .solids import Solids
from .steps import Leaps, Obstacle, Step
from .tolerances import LEAST_FLING, REACTION, ROUNDING

LOST_MOTION = ("gap", "stick", "snag")


class Suspect(NamedTuple):
    step: Step
    wanted: Pair
    fault: Fault
    axis: int
    """Along which it went wrong."""
    site: Site | None
    """Of the test that had most to do with it."""
    culprits: Sequence[Rect] = ()
    """The solids that its ghost does not meet."""
    probe: int = 0
    """The number of the first probe that met one."""
    flag: str = ""


class _Hit(NamedTuple):
    number: int
    probe: Probe
    offset: Pair
    solids: list[Rect]


class Judge:
    def __init__(self, solids: Solids, leaps: Leaps, allow: Allow) -> None:
        self._solids, self._leaps, self.allow = solids, leaps, allow
        self._faults: dict[object, Fault | None] = {}

    def is_placement(self, step: Step) -> bool:
        return self._leaps.is_placement(step, self.estimate(step))

    def estimate(self, step: Step) -> Pair:
        hits = _hits(step)
        return (self._wanted_along(step, hits, 0), self._wanted_along(step, hits, 1)) if hits else step.moved

    def suspect(self, step: Step) -> Suspect | None:
        wanted = self.estimate(step)
        if self._leaps.is_placement(step, wanted):
            return None
        fault = self._grown_into(step) or self.fault(step, wanted)
        if not fault or fault.kind in self.allow.kinds:
            return None
        if fault.kind in ("sink", "tunnel"):
            return self._with_its_solid(step, wanted, fault)
        errors = [abs(want - made) for want, made in zip(wanted, step.moved, strict=True)]
        axis = int(errors[1] > errors[0] if fault.kind == "fling" else abs(fault.vector.y) > abs(fault.vector.x))
        if fault.kind == "fling":
            hits = _throwers(step, _hits(step), axis) if fault.size > LEAST_FLING * step.end[axis + 2] else []
        else:
            hits = [hit for hit in _hits(step) if (hit.offset[axis] - step.moved[axis]) * wanted[axis] > 0]
        # A platform may take the body along in the very frame in which it lands.
        rides = (
            each.later().shift[axis] or each.shift[axis]
            for each in step.obstacles
            if is_inside(step.end, each.partner.later, -ROUNDING)
        )
        is_carried = any(ride and abs(wanted[axis] + ride - step.moved[axis]) <= ROUNDING for ride in rides)
        if not hits or is_carried or fault.kind not in ("fling", *LOST_MOTION):
            return None
        culprits = [solid for hit in hits for solid in hit.solids]
        return Suspect(step, wanted, fault, axis, hits[0].probe.site, culprits, hits[0].number)

    def confirmed(self, game: Game, suspect: Suspect) -> Suspect | None:
        """With the wanted move and the fault as its ghost has measured them."""
        step, kind = suspect.step, suspect.fault.kind
        if not suspect.culprits:
            return suspect
        real = step.episode.frames[step.number : step.number + (REACTION if kind in ("sink", "tunnel") else 1)]
        with Run(game) as run:
            if not run.follow(step.episode, step.number):
                raise Unrepeatable
            ghosts = run.play([frame.input for frame in real], hidden=suspect.culprits, hide_from=suspect.probe)
            moved = run.episode.moved(step.number)
        if not moved or [ghost.body for ghost in ghosts] == [frame.body for frame in real]:
            return None
        if kind in ("sink", "tunnel"):
            return suspect
        wanted = (moved[0], suspect.wanted[1]) if suspect.axis == 0 else (suspect.wanted[0], moved[1])
        fault = None if self._leaps.is_placement(step, wanted) else self.fault(step, wanted)
        return suspect._replace(wanted=wanted, fault=fault) if fault and fault.kind == kind else None

    def fault(self, step: Step, wanted: Pair) -> Fault | None:
        """A platform may move after it was tested, with the body or without. A fault must hold for both places."""
        (x, y, w, h), (dx, dy) = step.start, wanted
        area = grown(span([step.start, step.end, (x + dx, y + dy, w, h)]), min(w, h))
        near = [each for each in step.obstacles if overlap(area, each.rect) and self._counts(step, each)]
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
        situation, center = (w, h, wanted, step.moved, around), asked.center_at((x, y))
        if situation not in self._faults:
            fault = fault_of(step.attempt(wanted, self.allow))
            self._faults[situation] = fault and fault._replace(position=fault.position - center)
        return (known := self._faults[situation]) and known._replace(position=known.position + center)

    def _counts(self, step: Step, obstacle: Obstacle) -> bool:
        """A game may pass through a one-way platform as it likes. That is a fault only if its test missed it."""
        if not obstacle.is_one_way or _is_above(step.end, obstacle.rect):
            return True
        is_met = any(obstacle.partner in probe.hits for probe in step.frame.probes)
        is_tried = any(
            probe.site in obstacle.partner.sites and not _is_above(probe.rect, obstacle.rect)
            for probe in step.frame.probes
        )
        return is_tried and not is_met and not overlap(step.end, obstacle.rect)

    def _wanted_along(self, step: Step, hits: list[_Hit], axis: int) -> float:
        if throwers := _throwers(step, hits, axis):
            return step.moved[axis] if step.end[:2] in self._leaps.spawns else throwers[0].offset[axis]
        moved, offsets = step.moved[axis], [0.0, *(hit.offset[axis] for hit in hits)]
        return max([moved, *(offset for offset in offsets if offset * moved >= 0)], key=abs)

    def _grown_into(self, step: Step) -> Fault | None:
        before = step.episode.frames[step.number - 1].body
        if not before or before[2:] == step.end[2:]:
            return None
        entered = [each.rect for each in step.obstacles if _has_sunk(step, each) and not overlap(before, each.rect)]
        deepest = max((min(depth(step.end, rect, 0), depth(step.end, rect, 1)) for rect in entered), default=0.0)
        if deepest <= max(LEAST_FLING * min(step.end[2:]), self.allow.skin):
            return None
        told = f"The body changed its size, and ended {measure(deepest)} deep in a solid."
        return Fault("sink", deepest, RectMove(step.end, (0, 0), []).center_at(step.end[:2]), ZERO, told)

    def _with_its_solid(self, step: Step, wanted: Pair, fault: Fault) -> Suspect | None:
        """A ghost shows that the game minds the solid at all. One that no test met must be known for a solid."""
        way = span([step.start, step.end])
        if fault.kind == "sink":
            found = [obstacle for obstacle in step.obstacles if _has_sunk(step, obstacle)]
            axis = int(abs(fault.vector.y) >= abs(fault.vector.x))
        else:
            found = [each for each in step.obstacles if overlap(way, each.rect) and self._counts(step, each)]
            axis = int(abs(step.moved[1]) / step.end[3] >= abs(step.moved[0]) / step.end[2])
        partners = [obstacle.partner for obstacle in found]
        if not partners:
            return None
        site = min(site for partner in partners for site in partner.sites)
        if fault.kind == "sink" or any(hit in partners for probe in step.frame.probes for hit in probe.hits):
            later = step.episode.frames[step.number : step.number + REACTION]
            rects = [p.rect for f in later for p in f.partners if any(_is_same(p.rect, q.rect) for q in partners)]
            return Suspect(step, wanted, fault, axis, site, rects)
        is_known = all(self._solids.has_held(partner.rect) or self._solids.is_alike(partner) for partner in partners)
        return Suspect(step, wanted, fault, axis, site) if is_known else None


class Unrepeatable(Exception):
    """The same keys led somewhere else."""


def _hits(step: Step) -> list[_Hit]:
    """The probes that met something which may stop the body."""
    if not any(probe.hits for probe in step.frame.probes):
        return []
    stoppers = {
        each.partner
        for each in step.obstacles
        if not each.is_one_way or (_is_above(step.start, each.rect) and _is_above(step.end, each.rect))
    }
    hits = (
        _Hit(number, probe, displacement(step.start, probe.rect), [hit.rect for hit in probe.hits if hit in stoppers])
        for number, probe in enumerate(step.frame.probes)
    )
    return [hit for hit in hits if hit.solids]


def _throwers(step: Step, hits: list[_Hit], axis: int) -> list[_Hit]:
    """If the body ends against a solid that it met, and outside all that it had tried by then: the hits up to that."""
    moved, offsets = step.moved[axis], [0.0]
    for count, hit in enumerate(hits, 1):
        offsets.append(hit.offset[axis])
        if min(offsets) - ROUNDING <= moved <= max(offsets) + ROUNDING:
            return []
        if any(abs(room(step.end, solid, axis, way)) <= ROUNDING for solid in hit.solids for way in (-1, 1)):
            firsts = (number for number in range(count) if _moves_it(hits, number, axis, moved))
            return hits[next(firsts, count - 1) : count]
    return []


def _moves_it(hits: list[_Hit], number: int, axis: int, moved: float) -> bool:
    """Whether the next probe is against a solid of this one, as when each push leads into another solid."""
    return number + 1 < len(hits) and any(
        room(hits[number + 1].probe.rect, solid, axis, -moved) == 0 for solid in hits[number].solids
    )


def _is_above(body: Rect, solid: Rect) -> bool:
    return room(body, solid, 1, 1) >= -ROUNDING


def _has_sunk(step: Step, obstacle: Obstacle) -> bool:
    """A platform may move after it was tested, and take the body along."""
    places = (obstacle.rect, obstacle.partner.later)
    return not obstacle.is_one_way and all(is_inside(step.end, rect, ROUNDING) for rect in places)


def _is_same(a: Rect, b: Rect) -> bool:
    """Though it may have moved a little."""
    return a[2:] == b[2:] and abs(a[0] - b[0]) < a[2] / 2 and abs(a[1] - b[1]) < a[3] / 2
