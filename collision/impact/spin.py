"""A steady turn about a pivot that moves, and the gap between an obstacle and a shape that turns so."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..overlap.gjk import gjk
from ..overlap.minkowski import Difference
from ..overlap.simplex import closest_on_a
from ..shapes import Aabb, Polytope, Shape
from ..vec import ZERO, Vec3
from .records import SpinHit


class Spin(NamedTuple):
    pivot: Vec3
    spin: Vec3
    """In radians a second."""
    velocity: Vec3 = ZERO

    def turned(self, vector: Vec3, time: float) -> Vec3:
        """By Rodrigues' formula."""
        axis, angle = self.spin.normalized(), self.spin.length() * time
        along = axis * axis.dot(vector)
        return along + (vector - along) * math.cos(angle) + axis.cross(vector) * math.sin(angle)

    def carried(self, point: Vec3, time: float) -> Vec3:
        return self.pivot + self.velocity * time + self.turned(point - self.pivot, time)


def stop_at(time: float, shape: Shape, obstacle: Shape, motion: Spin) -> SpinHit:
    difference = Difference(_Turned(shape.core, motion, time), obstacle.core)
    nearest = gjk(difference)
    normal, gap = nearest.closest.normalized(), nearest.closest.length() - shape.margin - obstacle.margin
    on_obstacle = difference.anchor + closest_on_a(nearest.simplex) - nearest.closest
    return SpinHit(time, on_obstacle + normal * obstacle.margin, normal, gap)


class _Turned(NamedTuple):
    """A shape as it stands at a time. GJK needs no more than this, so the shape itself is never turned."""

    shape: Polytope
    motion: Spin
    time: float

    def support(self, direction: Vec3) -> Vec3:
        return self.motion.carried(self.shape.support(self.motion.turned(direction, -self.time)), self.time)

    def moved(self, offset: Vec3) -> _Turned:
        return _Turned(self.shape.moved(offset), self.motion._replace(pivot=self.motion.pivot + offset), self.time)

    @property
    def bounds(self) -> Aabb:
        box = self.shape.bounds
        return Aabb.of(self.motion.carried(box.center, self.time)).grown(box.half.length())
