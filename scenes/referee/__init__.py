"""The referee names and measures what went wrong in a move.

It judges what must hold for any method, not the distance from one favorite answer. A false alarm is worse than a miss.
"""

from .faults import KINDS, Allow, Fault
from .rules import judge

__all__ = ["KINDS", "Allow", "Fault", "judge"]
