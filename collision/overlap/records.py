"""What the overlap queries answer with."""

from typing import Literal, NamedTuple

from ..vec import Vec3

__all__ = ["Contact"]

Feature = Literal["face", "edge", "corner"]


class Contact(NamedTuple):
    """Where two shapes meet. Moving the first by `normal * depth` parts them."""

    depth: float
    normal: Vec3
    point: Vec3


class Separation(NamedTuple):
    """How two shapes stand to each other, whether they meet or not."""

    gap: float
    """Negative when they overlap: minus the depth. Between two polytopes, a positive gap is the widest one along
    a separating axis, which is less than the distance where corners face each other."""

    normal: Vec3
    """From the second shape toward the first."""

    curved: bool = False
    """Whether the normal would turn if the first shape slid along."""
