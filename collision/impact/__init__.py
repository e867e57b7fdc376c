"""Continuous collision detection: casts, and the time of impact of a moving shape."""

from .arc import Arc
from .ray_cast import raycast
from .records import Hit, RayHit, SpinHit
from .segment_triangle import Crossing, cast
from .spinning import sweep_spinning
from .time_of_impact import sweep

__all__ = ["Arc", "Crossing", "Hit", "RayHit", "SpinHit", "cast", "raycast", "sweep", "sweep_spinning"]
