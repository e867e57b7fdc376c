"""What a method is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..impact.arc import Arc
from ..overlap.narrow_phase import separation
from ..overlap.records import Contact
from ..shapes import Aabb, Shape, Sphere, sin_cos
from ..tolerances import GROUND_SLOPE, ONE_WAY_DEPTH, PARALLEL, POINT_SIZE
from ..vec import AXES, ZERO, Vec3


@dataclass(frozen=True)
class Body:
    """The thing that moves. Its shape is where the body is: centered on `position`."""

    shape: Shape
    position: Vec3
    velocity: Vec3 = ZERO
    acceleration: Vec3 = ZERO
    bounce: float = 0.0
    """The coefficient of restitution: the part of its speed into a surface that an impact gives back."""
    max_slope: float = 0.0
    max_bounces: int = 64

    def at(self, position: Vec3) -> Shape:
        """The body's shape, were it somewhere else."""
        return self.shape if position == self.position else self.shape.moved(position - self.position)

    @cached_property
    def size(self) -> float:
        """The smallest extent, which tolerances are measured against."""
        if isinstance(self.shape, Sphere):
            return 2 * self.shape.radius or POINT_SIZE
        return 2 * min(filter(None, self.shape.bounds.half), default=POINT_SIZE / 2)

    @cached_property
    def up(self) -> Vec3:
        """Against gravity. Zero where there is none."""
        return -self.acceleration.normalized()

    def holds_on(self, normal: Vec3) -> bool:
        """Whether the body can stand still on a surface."""
        return self.max_slope > 0 and normal.dot(self.up) >= sin_cos(self.max_slope)[1] - PARALLEL

    def wall_of(self, normal: Vec3) -> Vec3 | None:
        """Ground too steep to stand on, made upright. None for any other surface."""
        rise = normal.dot(self.up)
        return (normal - self.up * rise).normalized() if rise > PARALLEL and not self.holds_on(normal) else None

    def is_ground(self, normal: Vec3) -> bool:
        """Whether the body could jump from a surface."""
        return normal.dot(self.up) >= sin_cos(GROUND_SLOPE)[1] or self.holds_on(normal)


@dataclass(frozen=True)
class Solid:
    """An obstacle, as it is at the start of a frame. Nothing pushes it back."""

    shape: Shape
    velocity: Vec3 = ZERO
    acceleration: Vec3 = ZERO
    one_way: bool = False
    """A platform that only stops a body coming down on it."""

    @cached_property
    def moves(self) -> bool:
        return self.velocity != ZERO or self.acceleration != ZERO

    @property
    def motion(self) -> Arc:
        return Arc(ZERO, self.velocity, self.acceleration)

    def after(self, time: float) -> Solid:
        if not self.moves:
            return self
        return replace(self, shape=self.shape.moved(self.motion.offset(time)), velocity=self.motion.velocity_at(time))

    def stops(self, body: Body) -> bool:
        """Whether this is solid to a body for the frame that begins now."""
        if not self.one_way:
            return True
        up, depth = body.up if body.up != ZERO else AXES[1], ONE_WAY_DEPTH * body.size
        if body.shape.extent(up, body.position)[0] >= self.shape.extent(up, body.position)[1] - depth:
            return True
        gap, normal, _ = separation(body.shape, self.shape)
        return gap >= -depth and normal.dot(up) >= sin_cos(GROUND_SLOPE)[1]

    def bounds_over(self, duration: float) -> Aabb:
        return self.shape.bounds.swept(self.motion.offsets(duration)) if self.moves else self.shape.bounds


class Leg(NamedTuple):
    """One unbroken stretch of a move."""

    arc: Arc
    duration: float


class Gait(NamedTuple):
    """How a walking method departs from physics on purpose. It does not bounce."""

    step_height: float
    """How high it steps up, and how far down it reaches for the ground."""
    max_slope: float


@dataclass(frozen=True)
class Move:
    """Where a body ends a frame. All but the first two fields are optional."""

    position: Vec3
    velocity: Vec3
    contacts: Sequence[Contact] = ()
    grounded: bool = False
    path: Sequence[Vec3] = ()
    """The corners of the way that it went, from start to end."""
    legs: Sequence[Leg] = ()
    """The same way with its curves and times, from methods that know them."""
    crushed: bool = False
    """Whether solids closed on the body and left it no room."""
    gait: Gait | None = None
    """It comes with the move, so that the referee knows of it whichever function passes the move on."""


def is_grounded(body: Body, contacts: Iterable[Contact]) -> bool:
    return any(body.is_ground(contact.normal) for contact in contacts)
