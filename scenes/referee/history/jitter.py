"""Jitter: under steady input the position or the grounded flag goes to and fro, or a ball never comes to rest."""

import itertools
import math

from ..attempt import Attempt
from ..faults import Fault
from ..tolerances import DIED_DOWN, FLICKER_PERIOD, LEAST_REBOUND, REVERSALS, STEADY_SWING, STRAIGHT, TOLERANCE
from .streaks import History, streak

FLICKER = "The grounded flag went on and off while the body kept to the ground."
_RESTLESS = "The body went on bouncing as high as before, when it should have come to rest."


def shaking(history: History) -> Fault | None:
    now = history[0]
    if len(history) < REVERSALS + 2 or now.body.bounce > 0:
        return None
    for axis in range(3):
        swings = [frame.moved[axis] for frame in history[: REVERSALS + 1]]
        reverses = all(after * before < 0 for after, before in itertools.pairwise(swings))
        is_steady = abs(swings[0]) >= STEADY_SWING * abs(swings[-2])
        if reverses and is_steady and min(map(abs, swings)) > max(TOLERANCE * now.body.size, now.allow.rounding):
            return Fault("jitter", abs(swings[0]), now.end, -now.moved)
    return None


def flickering(history: History) -> Fault | None:
    now, recent = history[0], history[: REVERSALS * FLICKER_PERIOD + 2]
    flips = [after.move.grounded != before.move.grounded for after, before in itertools.pairwise(recent)]
    if now.body.bounce > 0 or sum(flips) <= REVERSALS or not any(flips[:FLICKER_PERIOD]):
        return None
    # A body that curves away over a hill really does leave the ground. One that keeps its line has no excuse.
    close = STRAIGHT * TOLERANCE * now.body.size
    keeps_its_line = all(flips[: REVERSALS + 1]) and all(
        (history[back].moved - history[back + 2].moved).length() <= close for back in (0, 1)
    )
    level = len(streak(recent, lambda frame: abs(frame.rise) <= close))
    if keeps_its_line or sum(flips[: max(0, level - 1)]) > REVERSALS:
        swing = abs(now.rise - history[1].rise) / 2
        return Fault("jitter", swing if swing > now.tolerance else 0.0, now.end, now.body.up * swing, FLICKER)
    return None


def restless(history: History) -> Fault | None:
    now = history[0]
    if not 0 < now.body.bounce < 1 or now.world.moves or not _rebound(now):
        return None
    count = max(REVERSALS + 1, math.ceil(math.log(DIED_DOWN) / math.log(now.body.bounce)))
    bounces = [frame for frame in history if _rebound(frame)][: count + 1]
    speed, first = _rebound(now), bounces[-1]
    # A ball that bounces down stairs keeps its speed honestly.
    is_level = abs((now.end - first.end).dot(now.up)) <= now.touch + speed * now.dt
    if len(bounces) > count and is_level and speed >= STEADY_SWING * _rebound(first):
        height = speed * speed / (2 * now.body.acceleration.length())
        return Fault("jitter", height, now.end, now.up * height, _RESTLESS)
    return None


def _rebound(frame: Attempt) -> float:
    """The speed at which level ground sent the body back up in this frame, if it did."""
    speed, least = frame.move.velocity.dot(frame.up), LEAST_REBOUND * frame.body.acceleration.length() * frame.dt
    turned = frame.level(frame.move.velocity - frame.body.velocity).length()
    return speed if frame.wanted.dot(frame.up) < 0 and speed > least > turned else 0.0
