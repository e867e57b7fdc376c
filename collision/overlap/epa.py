"""EPA, the expanding polytope algorithm: the penetration depth of two convex shapes that meet.

It is the distance from the origin to the surface of their Minkowski difference, from inside. Begin with the simplex
in which GJK caught the origin. Take the polytope's face that is nearest the origin, and ask for the corner of the
difference that lies farthest beyond it. Add that corner, and repeat until there is none beyond. (Van den Bergen,
Proximity Queries and Penetration Depth Computation on 3D Game Objects.)

The polytope is within the difference, so the depth is at least its nearest face's distance, and at most the new
corner's along that face's normal. Each round adds a corner, and there are only so many.
"""

import math
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from ..vec import Vec3
from .expanding_polytope import ExpandingPolytope
from .minkowski import Difference, Vertex


class Ending(Enum):
    FLAT = "the difference has no volume, so there is no depth"
    SURFACE = "no corner lies beyond the nearest face, so it is a face of the difference"


class Penetration(NamedTuple):
    ending: Ending
    depth: float
    outward: Vec3
    """The difference's normal there. The first shape leaves the second by going the other way."""


def epa(difference: Difference, simplex: list[Vertex], deepest: float = math.inf) -> Iterator[Penetration]:
    """The first answer is the penetration depth. Any more are the next nearest faces, for a contact of edges.

    A caller that wants none beyond `deepest` is spared the search for the first such face.
    """
    polytope = ExpandingPolytope(difference, simplex)
    if face := polytope.flat_face:
        yield Penetration(Ending.FLAT, face.distance, face.normal)
        yield Penetration(Ending.FLAT, -face.distance, -face.normal)
    while (face := polytope.take_nearest_face()) and face.distance <= deepest:
        vertex = difference.support(face.normal)
        at_least, at_most = face.distance, vertex.point.dot(face.normal)
        if at_most - at_least <= difference.rounding:
            yield Penetration(Ending.SURFACE, face.distance, face.normal)
        else:
            polytope.expand(vertex)
