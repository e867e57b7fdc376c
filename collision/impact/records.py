"""What the sweeps answer with."""

from typing import NamedTuple

from ..overlap.records import Feature
from ..vec import Vec3


class Hit(NamedTuple):
    """The time of impact of a moving shape and an obstacle, and where they meet."""

    time: float
    point: Vec3
    normal: Vec3
    """From the obstacle toward the shape."""
    feature: Feature


class RayHit(NamedTuple):
    """Where a ray first meets a shape: `point` is origin + direction * `time`."""

    time: float
    point: Vec3
    normal: Vec3
    """Out of the shape. For a ray that starts inside, it is that of the nearest surface."""


class SpinHit(NamedTuple):
    """How a spinning shape stands to an obstacle at a time before which they have not met."""

    time: float
    point: Vec3
    """The obstacle's closest point."""
    normal: Vec3
    """From the obstacle toward the shape."""
    gap: float
    converged: bool = False
    """Whether the gap is so small that this is the touch."""


class Impact(NamedTuple):
    """A hit without its point, which costs more to find than all the rest."""

    time: float
    normal: Vec3
    feature: Feature
