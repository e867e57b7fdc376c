"""Collision geometry: shapes, the questions asked of them, and the responses to the answers.

- `shapes`: boxes, spheres, capsules, segments and triangles.
- `overlap`: the narrow phase. Do two shapes intersect, and with what penetration depth?
- `impact`: continuous detection. What is the time of impact of a moving shape?
- `broadphase`: which pairs are worth asking about?
- `response`: what should a body do about it?
- `batch`: the same questions over arrays, tuned for speed.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from .impact import Crossing, Hit, cast, sweep
from .overlap import Contact, contact, overlaps
from .shapes import Aabb, Capsule, Obb, Segment, Shape, Sphere, Triangle, turned_axes
from .vec import Vec3

if TYPE_CHECKING:
    from . import batch

__all__ = [
    "Aabb",
    "Capsule",
    "Contact",
    "Crossing",
    "Hit",
    "Obb",
    "Segment",
    "Shape",
    "Sphere",
    "Triangle",
    "Vec3",
    "batch",
    "cast",
    "contact",
    "overlaps",
    "sweep",
    "turned_axes",
]


def __getattr__(name: str) -> ModuleType:
    # `batch` needs numpy, which takes longer to import than everything else here together.
    if name == "batch":
        return importlib.import_module(f"{__name__}.batch")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
