"""Continuous collision detection: casts, and the time of impact of a moving shape."""

from .arc import Arc
from .records import Hit
from .segment_triangle import Crossing, cast
from .time_of_impact import sweep

__all__ = ["Arc", "Crossing", "Hit", "cast", "sweep"]
