"""When do two shapes first meet?"""

from .arc import Arc
from .queries import Hit, sweep
from .segment_triangle import Crossing, cast

__all__ = ["Arc", "Crossing", "Hit", "cast", "sweep"]
