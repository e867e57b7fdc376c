"""Jitter is the one fault that no single move shows."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import Body

from .faults import Fault
from .tolerances import REVERSALS, STEADY_SWING, STRAIGHT, TOLERANCE

REMEMBERED = REVERSALS + 2


class Pose(NamedTuple):
    position: Vec3
    grounded: bool


def jitter(body: Body, steady: Sequence[Pose]) -> Fault | None:
    """`steady` is where the last frames ended, since the input last changed."""
    if len(steady) < REMEMBERED or body.bounce > 0:
        return None
    poses, tolerance = steady[-REMEMBERED:], TOLERANCE * body.size
    steps = [after.position - before.position for before, after in itertools.pairwise(poses)]
    for axis in range(3):
        swings = [step[axis] for step in steps]
        reverses = all(before * after < 0 for before, after in itertools.pairwise(swings))
        if reverses and min(map(abs, swings)) > tolerance and abs(swings[-1]) >= STEADY_SWING * abs(swings[1]):
            return Fault("jitter", abs(swings[-1]), poses[-1].position, -steps[-1])
    if all(before.grounded != after.grounded for before, after in itertools.pairwise(poses)):
        swing = abs(steps[-1].dot(body.up) - steps[-2].dot(body.up)) / 2
        # A body that curves away over a hill really does leave the ground. One that keeps its line has no excuse.
        if (steps[-1] - steps[-3]).length() <= tolerance * STRAIGHT:
            return Fault("jitter", swing, poses[-1].position, body.up * swing)
    return None
