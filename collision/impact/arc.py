"""The path of a point under constant acceleration."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from ..shapes.boxes import Aabb, aabb
from ..vec import ZERO, Vec3, new
from .roots import crossings, root_between


class Arc(NamedTuple):
    """start + velocity·t + acceleration·t²/2."""

    start: Vec3
    velocity: Vec3
    acceleration: Vec3 = ZERO

    def at(self, time: float) -> Vec3:
        return self.start + self.offset(time)

    def offset(self, time: float) -> Vec3:
        """How far it has moved from its start."""
        _, (vx, vy, vz), (ax, ay, az) = self
        half = time / 2
        return new(Vec3, ((vx + ax * half) * time, (vy + ay * half) * time, (vz + az * half) * time))

    def velocity_at(self, time: float) -> Vec3:
        return self.velocity + self.acceleration * time

    def seen_from(self, other: Arc) -> Arc:
        """The relative motion."""
        return Arc(ZERO, self.velocity - other.velocity, self.acceleration - other.acceleration)

    def reach(self, duration: float) -> float:
        """A length that the path does not exceed."""
        return (self.velocity.length() + self.acceleration.length() * duration / 2) * duration

    def offsets(self, duration: float) -> Aabb:
        """The bounds of all offsets up to a time: the two ends, and wherever it turns round on an axis."""
        _, (vx, vy, vz), (ax, ay, az) = self
        (x0, x1), (y0, y1), (z0, z1) = _span(vx, ax, duration), _span(vy, ay, duration), _span(vz, az, duration)
        return aabb(x0, y0, z0, x1, y1, z1)

    def turning_times(self, early: float, late: float) -> list[float]:
        """When, between two times, it changes from nearing the origin to leaving it or back.

        Those are the zeros of position·velocity, a cubic. Between the zeros of its slope, a quadratic, it only rises
        or only falls, so each such stretch holds one zero at most.
        """
        start, velocity, acceleration = self
        if acceleration == ZERO:  # a straight line passes the origin once
            return [time for time in crossings(start.dot(velocity), velocity.dot(velocity), 0.0, late) if time > early]

        def leaving(time: float) -> tuple[float, float]:
            position, speed = self.at(time), self.velocity_at(time)
            return position.dot(speed), speed.dot(speed) + position.dot(acceleration)

        slope = velocity.dot(velocity) + start.dot(acceleration)
        bends = crossings(slope, 3 * velocity.dot(acceleration), 3 * acceleration.dot(acceleration), late)
        signs = [(time, leaving(time)[0] > 0) for time in (early, *(t for t in bends if t > early), late)]
        return [root_between(leaving, t0, t1) for (t0, s0), (t1, s1) in itertools.pairwise(signs) if s0 != s1]


def _span(speed: float, acceleration: float, duration: float) -> tuple[float, float]:
    """The least and the most offset along one axis."""
    end = (speed + acceleration * (duration / 2)) * duration
    if speed * (speed + acceleration * duration) >= 0:
        return (end, 0.0) if end < 0 else (0.0, end)
    turn = -speed * speed / (2 * acceleration)
    return min(0.0, end, turn), max(0.0, end, turn)
