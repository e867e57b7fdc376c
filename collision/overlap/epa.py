"""EPA, the expanding polytope algorithm: the penetration depth of two convex shapes that meet.

It is the distance from the origin to the surface of their Minkowski difference, from inside. Begin with the simplex
in which GJK caught the origin. Take the polytope's face that is nearest the origin, and ask for the corner of the
difference that lies farthest beyond it. Add that corner, and repeat until there is none beyond. (Van den Bergen,
Proximity Queries and Penetration Depth Computation on 3D Game Objects.)

The polytope is within the difference, so the depth is at least its nearest face's distance, and at most the new
corner's along that face's normal. Each round adds a corner, and there are only so many.
"""

import heapq
import itertools
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from ..shapes.convex_mesh import ConvexMesh, Face, normals_of, widened
from ..vec import Vec3
from .minkowski import Difference, Vertex


class Ending(Enum):
    FLAT = "the difference has no volume, so the least move parts the shapes"
    SURFACE = "no corner lies beyond the nearest face, so it is a face of the difference"


class Penetration(NamedTuple):
    ending: Ending
    depth: float
    outward: Vec3
    """The difference's normal there. The first shape leaves the second by going the other way."""


def epa(difference: Difference, simplex: list[Vertex]) -> Iterator[Penetration]:
    """The first answer is the penetration depth. Any more are the next nearest faces, for a contact of edges."""
    corners = widened([vertex.exact for vertex in simplex], lambda way: difference.support(way.normalized()).exact)
    if len(corners) < 4:
        across = normals_of(corners)[0].normalized()
        depth = simplex[0].point.dot(across)
        yield from (Penetration(Ending.FLAT, depth, across), Penetration(Ending.FLAT, -depth, -across))
        return
    polytope = Polytope(corners)
    while face := polytope.take_nearest_face():
        vertex = difference.support(face.normal)
        at_least, at_most = face.offset * difference.step, vertex.point.dot(face.normal)
        if at_most - at_least <= difference.rounding:
            yield Penetration(Ending.SURFACE, at_least, face.normal)
        else:
            polytope.expand(vertex, face)


class Polytope:
    """A convex mesh, with its faces waiting in order of their distance from the origin."""

    def __init__(self, tetrahedron: list[Vec3]) -> None:
        self.mesh = ConvexMesh(*tetrahedron)
        self._waiting: list[tuple[float, int, Face]] = []
        self._numbers = itertools.count()  # faces cannot be compared, so these break the ties
        self._queue(self.mesh.faces)

    def take_nearest_face(self) -> Face | None:
        while self._waiting:
            if self.mesh.has(face := heapq.heappop(self._waiting)[2]):
                return face
        return None

    def expand(self, vertex: Vertex, seen: Face) -> None:
        self._queue(self.mesh.add(vertex.exact, seen)[1])

    def _queue(self, faces: list[Face]) -> None:
        for face in faces:
            heapq.heappush(self._waiting, (face.offset, next(self._numbers), face))
