"""What the overlap queries answer with."""

from typing import Literal, NamedTuple

from ..vec import Vec3

Feature = Literal["face", "edge", "corner"]


class Contact(NamedTuple):
    """Where two shapes meet. `normal * depth` is the minimum translation vector: the least move of the first that
    parts them."""

    depth: float
    """The penetration depth."""
    normal: Vec3
    point: Vec3


class Distance(NamedTuple):
    """How far apart two shapes are, and the point of each that is closest to the other."""

    distance: float
    point_a: Vec3
    point_b: Vec3


class Plane(NamedTuple):
    """One way to part two shapes: the first is `gap` clear of the second along `normal`."""

    gap: float
    normal: Vec3
    feature: Feature


class Separation(NamedTuple):
    """How two shapes stand to each other, whether they meet or not."""

    gap: float
    """Negative when they overlap: minus the penetration depth. Between boxes, triangles and segments, a positive gap
    is the widest one along a separating axis, which is less than the distance where corners face each other."""

    normal: Vec3
    """From the second shape toward the first."""

    curved: bool = False
    """Whether the normal would turn if the first shape slid along."""

    def reversed(self) -> "Separation":
        return Separation(self.gap, -self.normal, self.curved)
