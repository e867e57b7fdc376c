"""The path of a point under constant acceleration."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from ..shapes import Aabb
from ..vec import ZERO, Vec3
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
        return (self.velocity + self.acceleration * (time / 2)) * time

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
        if self.acceleration == ZERO:
            return Aabb.of(ZERO, self.velocity * duration)
        turns = [-v / a for v, a in zip(self.velocity, self.acceleration, strict=True) if v * a < 0]
        return Aabb.of(ZERO, *(self.offset(time) for time in (*turns, duration) if time <= duration))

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
