"""One body among solids: what a scene file describes, and what most presets build."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from hitbench.collision import Aabb, Capsule, Shape, Sphere, Vec3
from hitbench.collision.response import Body, Solid, World
from hitbench.collision.vec import ZERO, as_vec

from .drawing import Scenery


class ManySolids(Sequence[Solid]):
    """Too many to go through one by one, so they bring their own bounds and their own index."""

    bounds: Aabb
    scenery: Scenery
    """The boxes and then the triangles, with which the sequence begins."""

    @abstractmethod
    def world(self, broadphase: str) -> World: ...


@dataclass(frozen=True)
class Scene:
    """Vectors may be given as tuples, and a solid that stands still as a bare shape."""

    shape: Shape
    """The body's, centered on the origin."""
    position: Vec3
    solids: Sequence[Solid | Shape]
    velocity: Vec3 = ZERO
    drive: Vec3 | None = None
    """Held input: it sets the velocity each frame, except along gravity."""
    gravity: Vec3 = ZERO
    bounce: float = 0.0
    max_slope: float = 0.0
    max_bounces: int = 64
    jump: float = 0.0
    """The body is given this speed against gravity, once."""
    jump_after: float = 0.0
    """In seconds. Code with state may have to stand for a while before it knows that it does."""

    def __post_init__(self) -> None:
        for name in ("position", "velocity", "drive", "gravity"):
            if (vector := getattr(self, name)) is not None:
                object.__setattr__(self, name, as_vec(vector, name))

    @cached_property
    def down(self) -> Vec3:
        """Zero where there is no gravity."""
        return self.gravity.normalized()

    @property
    def as_solids(self) -> list[Solid]:
        return [solid if isinstance(solid, Solid) else Solid(solid) for solid in self.solids]

    @property
    def body_kind(self) -> str:
        """To a method for boxes, any shape with flat sides is one."""
        return "box" if self.shape.core is self.shape else self.shape.kind

    @property
    def bounds(self) -> Aabb:
        if isinstance(self.solids, ManySolids):
            return self.solids.bounds
        return reduce(Aabb.joined, (s.shape.bounds for s in self.as_solids), self.shape.moved(self.position).bounds)

    def world(self, broadphase: str) -> World:
        if isinstance(self.solids, ManySolids):
            return self.solids.world(broadphase)
        return World(self.solids, broadphase=broadphase)

    def body(self, position: Vec3, velocity: Vec3) -> Body:
        shape = self.shape.moved(position)
        return Body(shape, position, velocity, self.gravity, self.bounce, self.max_slope, self.max_bounces)

    def with_body_kind(self, kind: str) -> Scene:
        """The same scene with a body of about the same size that a given method can move."""
        if kind in ("any", self.body_kind):
            return self
        radius = min(self.shape.bounds.half) or self.bounds.half.largest() / 30
        shapes: dict[str, Shape] = {
            "box": self.shape.bounds if self.body_kind == "capsule" else Aabb.of(ZERO).grown(radius),
            "sphere": Sphere(ZERO, radius),
            "point": Sphere(ZERO, 0),
            "capsule": Capsule.upright(ZERO, radius, max(2 * radius, 2 * self.shape.bounds.half.y)),
        }
        return replace(self, shape=shapes[kind])
