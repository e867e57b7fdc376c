"""GJK: the distance between two convex shapes, from their support functions alone.

It is the distance from the origin to their Minkowski difference. Keep a simplex of up to four corners of the
difference. Find its closest point to the origin, ask for the corner that lies farthest toward the origin from there,
add that, and drop the corners that the new closest point does not need. (Gilbert, Johnson and Keerthi, A Fast
Procedure for Computing the Distance Between Complex Objects in Three-Dimensional Space.)

Each round traps the distance between two bounds. The closest point belongs to the difference, so the difference is
at most that far away. Nothing lies beyond the new corner, so it is at least as far away as the plane through that.

There is no limit on the rounds. A corner is added only if it leads nearer, and the simplex is solved exactly, so no
simplex can come twice, and a polytope has only so many. A port to floats must also stop when a round gains nothing.
"""

import math
from enum import Enum
from typing import NamedTuple

from ..vec import ZERO, Vec3
from .minkowski import Difference, Vertex
from .simplex import closest_on_simplex


class Ending(Enum):
    ENCLOSED = "the simplex holds the origin, so the shapes meet"
    SEPARATED = "a plane keeps the difference from the origin, so the shapes are apart"
    CONVERGED = "no corner lies nearer than the closest point, so that is the distance"


class Nearest(NamedTuple):
    ending: Ending
    closest: Vec3
    simplex: list[Vertex]
    """The corners that `closest` lies between."""


def gjk(difference: Difference, enough: float = math.inf) -> Nearest:
    """A caller that only asks whether the distance is more than `enough` gets its answer sooner."""
    simplex = [difference.support(-difference.center)]
    while True:
        closest, simplex = closest_on_simplex(simplex, difference.step)
        if closest == ZERO:
            return Nearest(Ending.ENCLOSED, closest, simplex)
        at_most = math.hypot(*closest)
        direction = closest / -at_most
        vertex = difference.support(direction)
        at_least = -vertex.point.dot(direction)
        if at_least > enough:
            return Nearest(Ending.SEPARATED, closest, simplex)
        if at_most - at_least <= difference.rounding:
            return Nearest(Ending.CONVERGED, closest, simplex)
        simplex = [*simplex, vertex]
