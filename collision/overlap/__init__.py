"""Do two shapes meet, and how deep? Touching counts as meeting."""

from .queries import contact, overlaps
from .records import Contact

__all__ = ["Contact", "contact", "overlaps"]
