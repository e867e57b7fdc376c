"""Collision geometry: shapes, the questions asked of them, and the responses to the answers.

- `shapes`: boxes, spheres, capsules, segments, triangles and convex hulls.
- `overlap`: the narrow phase. Do two shapes intersect, with what penetration depth, or how far apart are they?
- `impact`: continuous detection. What is the time of impact of a ray or a moving shape?
- `broadphase`: which pairs are worth asking about?
- `response`: what should a body do about it?
- `batch`: the same questions over arrays, tuned for speed.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from .impact import Crossing, Hit, RayHit, SpinHit, cast, raycast, sweep, sweep_spinning
from .overlap import Contact, Distance, contact, distance, overlaps
from .shapes import Aabb, Capsule, Hull, Obb, Segment, Shape, Sphere, Triangle, turned_axes
from .vec import Vec3

if TYPE_CHECKING:
    from . import batch

__all__ = [
    "Aabb",
    "Capsule",
    "Contact",
    "Crossing",
    "Distance",
    "Hit",
    "Hull",
    "Obb",
    "RayHit",
    "Segment",
    "Shape",
    "Sphere",
    "SpinHit",
    "Triangle",
    "Vec3",
    "batch",
    "cast",
    "contact",
    "distance",
    "overlaps",
    "raycast",
    "sweep",
    "sweep_spinning",
    "turned_axes",
]


def __getattr__(name: str) -> ModuleType:
    # `batch` needs numpy, which takes longer to import than everything else here together.
    if name == "batch":
        return importlib.import_module(f"{__name__}.batch")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
