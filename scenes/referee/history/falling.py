"""Hover and windup: a fall that does not happen, and a speed that outlives what stopped it."""

import itertools

from hitbench.collision import Aabb
from hitbench.collision.impact import Arc
from hitbench.collision.response.world import held_at
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import AXES, ZERO

from ..attempt import Attempt
from ..exposed_faces import exposed_faces
from ..faults import Fault
from ..tolerances import CEILING_FRAMES, HOVER_FALL, SHORTEST_STREAK, STOPPED, WINDUP_FRAMES
from .streaks import History, streak


def hover(history: History) -> Fault | None:
    now, time = history[0], 0.0
    gravity, enough = now.body.acceleration.length(), HOVER_FALL * now.body.size + 2 * now.allow.rounding
    for count, first in enumerate(history if gravity else (), 1):
        falling, time = -first.body.velocity.dot(now.up), time + first.dt
        if falling < 0:
            return None
        asked = falling * time + gravity * time * (time - now.dt) / 2  # the least that any way of stepping gives
        if asked >= enough and count >= SHORTEST_STREAK:
            fallen = (first.start - now.end).dot(now.up)
            if fallen >= asked / 2 or any(map(_is_held_up, history[: count + 1])):
                return None
            return Fault("hover", asked - fallen, now.end, now.up * (fallen - asked))
    return None


def _is_held_up(frame: Attempt) -> bool:
    """The top of a tile holds nothing up if the next tile of a wall covers it."""
    if not (frame.is_supported or _crossed_ground(frame)):
        return False
    reach, box = frame.support_reach, frame.body.at(frame.end)
    nearby = frame.world.near(box.bounds.grown(reach))
    is_plain = isinstance(box, Aabb) and all(isinstance(solid.shape, Aabb) and not solid.moves for solid in nearby)
    return not (is_plain and frame.up == AXES[1]) or frame.up in exposed_faces(frame, Aabb.of(frame.end).grown(reach))


def _crossed_ground(frame: Attempt) -> bool:
    """A fast body can land on a ledge and run off it again within one frame."""
    box = frame.body.shape.bounds
    crossed, down = box.joined(box.moved(frame.level(frame.moved))), Arc(ZERO, frame.up * -frame.support_reach)
    hits = frame.world.cast_all(crossed, down, 1.0, 0.0, frame.noise, held_at(0.0))
    return any(hit.normal.dot(frame.up) > PARALLEL or hit.solid.moves for hit in hits)


def windup(history: History) -> Fault | None:
    """A small steady speed into a floor is a common way to keep to it, so there the speed must grow."""
    now = history[0]
    speed, gravity = now.move.velocity.dot(now.up), now.body.acceleration.length()
    if now.body.acceleration == ZERO or abs(speed) * now.dt <= now.noise:
        return None
    way, frames = (now.up, CEILING_FRAMES) if speed > 0 else (-now.up, WINDUP_FRAMES)

    def is_stopped(frame: Attempt) -> bool:
        return frame.moved.dot(way) < STOPPED * frame.move.velocity.dot(way) * frame.dt > 0

    stopped = streak(history[:frames], is_stopped)
    if len(stopped) < frames:
        return None
    gains = ((after.move.velocity - before.move.velocity).dot(way) for after, before in itertools.pairwise(stopped))
    is_wrong = speed * now.dt > now.tolerance if speed > 0 else min(gains) > gravity * now.dt / 2
    if is_wrong and all(frame.ahead(way * frame.touch) and not frame.moving for frame in stopped):
        return Fault("windup", abs(speed), now.end, way * (abs(speed) * now.dt))
    return None
