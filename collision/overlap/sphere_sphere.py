"""Two spheres meet when their centers are no farther apart than the sum of their radii."""

from ..shapes import Sphere
from ..vec import AXES
from .records import Separation


def spheres_overlap(a: Sphere, b: Sphere) -> bool:
    between, reach = a.center - b.center, a.radius + b.radius
    return between.dot(between) <= reach * reach  # comparing squares saves the root


def spheres_separation(a: Sphere, b: Sphere) -> Separation:
    between = a.center - b.center
    distance = between.length()
    normal = between.normalized() if distance > 0 else AXES[1]  # from the very center, every way out is as short
    return Separation(distance - a.radius - b.radius, normal, curved=True)
