"""Collision geometry: shapes, the questions asked of them, and the responses to the answers.

Do two shapes meet, and how deep? `overlaps` and `contact`. When do they first meet? `cast` and `sweep`.
The same over arrays? `batch`. What should a body do about it? `hitbench.collision.response`.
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
