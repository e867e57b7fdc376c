"""Two spheres meet when their centers are no farther apart than the sum of their radii."""

from ..shapes import Sphere
from ..vec import AXES, Vec3
from .records import Separation


def spheres_overlap(a: Sphere, b: Sphere) -> bool:
    between, reach = a.center - b.center, a.radius + b.radius
    return between.dot(between) <= reach * reach  # comparing squares saves the root


def spheres_separation(a: Sphere, b: Sphere) -> Separation:
    between = a.center - b.center
    distance = between.length()
    normal = between.normalized() if distance > 0 else AXES[1]  # from the very center, every direction is as good
    return Separation(distance - a.radius - b.radius, normal, curved=True)


def spheres_point(a: Sphere, b: Sphere, found: Separation) -> Vec3:
    """The middle of what they share of the line through their centers."""
    between = a.radius + b.radius + found.gap
    near, far = max(between - a.radius, -b.radius), min(between + a.radius, b.radius)
    return b.center + found.normal * ((near + far) / 2)
