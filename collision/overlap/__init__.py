"""The narrow phase: do two shapes intersect, how deep, or how far apart are they? Touching counts."""

from .narrow_phase import contact, distance, overlaps
from .records import Contact, Distance

__all__ = ["Contact", "Distance", "contact", "distance", "overlaps"]
