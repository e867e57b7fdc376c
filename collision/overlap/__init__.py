"""The narrow phase: do two shapes intersect, and with what penetration depth? Touching counts."""

from .narrow_phase import contact, overlaps
from .records import Contact

__all__ = ["Contact", "contact", "overlaps"]
