"""Continuous collision detection: casts, and the time of impact of a moving shape."""

from .arc import Arc
from .raycast import raycast
from .records import Hit, RayHit
from .segment_triangle import Crossing, cast
from .time_of_impact import sweep

__all__ = ["Arc", "Crossing", "Hit", "RayHit", "cast", "raycast", "sweep"]
