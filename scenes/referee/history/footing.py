"""Creep, hop and stalling at a step: a body on the ground does not stand, keep to it or climb as it should."""

from hitbench.collision import Vec3
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import ZERO

from ..attempt import Attempt
from ..faults import Fault, measure
from ..tolerances import SHORTEST_STREAK, STALL_FRAMES, STOPPED, SUMMED, TOLERANCE, WELL_WITHIN
from .streaks import History, streak

_STALL = "The body stalled at a step of {}, lower than it may climb."


def creep(history: History) -> Fault | None:
    now = history[0]
    # Without gravity, a body that is pressed on a slope is driven there, and sliding is what it should do.
    if now.body.acceleration == ZERO or now.body.max_slope == 0 or now.body.bounce > 0 or now.moving:
        return None
    enough = SUMMED * TOLERANCE * now.body.size + 2 * now.allow.rounding
    for count, first in enumerate(history, 1):
        if first.level(first.moved).length() <= first.noise:
            return None
        is_at_rest = first.level(first.body.velocity).length() * first.dt <= first.noise
        if is_at_rest and count >= SHORTEST_STREAK and (slid := now.level(now.end - first.start)).length() > enough:
            stands = all(_is_same_ground(frame, now) for frame in history[:count])
            return Fault("creep", slid.length(), now.end, slid) if stands else None
    return None


def _is_same_ground(frame: Attempt, now: Attempt) -> bool:
    """A round body that rolls off an edge meets another normal in each frame, and has nothing to stand on."""
    return bool(frame.ground and now.ground and (frame.ground.normal - now.ground.normal).largest() <= PARALLEL)


def hop(history: History) -> Fault | None:
    now = history[0]
    if not now.allow.snap or now.move.grounded or len(history) < 3:
        return None
    if max(now.body.velocity.dot(now.up) * now.dt, now.rise) > now.noise:
        return None
    # Code that keeps a grounded flag snaps only where that was set.
    knew = history[1].move.grounded or not any(frame.move.grounded for frame in history)
    below = now.ahead(now.up * -(reach := WELL_WITHIN * now.allow.snap + now.rise)) if knew else None
    if not (below and reach > 0 and now.is_walkable(below) and (height := below.time * reach) > now.touch):
        return None
    return Fault("hop", height, now.end, now.up * -height) if history[1].ground and history[2].ground else None


def stall(history: History) -> Fault | None:
    now = history[0]
    if len(history) < STALL_FRAMES or not now.allow.step or (wanted := now.level(now.wanted)).length() <= now.noise:
        return None
    way = wanted.normalized()
    stalled = streak(history, lambda frame: frame.moved.dot(way) < STOPPED * frame.wanted.dot(way))
    lost = sum((frame.wanted - frame.moved).dot(way) for frame in stalled)
    if len(stalled) < STALL_FRAMES or lost <= SUMMED * now.tolerance or not now.ground:
        return None
    height = _step_ahead(now, way * (wanted.length() + 2 * now.touch))
    return Fault("stick", wanted.length(), now.end, wanted, _STALL.format(measure(height))) if height else None


def _step_ahead(now: Attempt, across: Vec3) -> float:
    """Its height, if even the body's bounding box could rise by a whole step, go across, and stand on it."""
    lift, box = now.allow.step + now.touch, now.body.at(now.end).bounds
    raised = box.moved(now.up * lift)
    is_clear = not now.ahead(now.up * lift) and not now.ahead(across, raised.grown(now.allow.skin))
    top = now.ahead(now.up * -lift, raised.moved(across)) if is_clear else None
    height = lift * (1 - top.time) if top and now.is_walkable(top) and top.normal.dot(now.up) > 1 - PARALLEL else 0.0
    return height if now.touch < height <= WELL_WITHIN * now.allow.step - now.allow.skin else 0.0
