"""A convex mesh of triangles that grows by one point at a time. Quickhull and EPA both work this way.

To add a point, remove the faces that it can see, and join it to the edges around the hole: the horizon. In floats,
two faces in nearly one plane can disagree about what they see, which tears the mesh or folds it over. So the points
here are integers, and every such test is exact.
"""

import math
from collections.abc import Callable, Sequence

from ..exact_arithmetic import INTEGER_AXES
from ..vec import ZERO, Vec3
from .base import Edge


class Face:
    """Its corners run counterclockwise, seen from outside."""

    __slots__ = ("_length", "_level", "across", "corners", "edges", "offset")

    def __init__(self, a: Vec3, b: Vec3, c: Vec3) -> None:
        self.corners, self.edges = (a, b, c), ((a, b), (b, c), (c, a))
        self.across = (b - a).cross(c - a)
        """Its normal in integers, of no set length."""
        self._level = self.across.dot(a)
        self._length = math.sqrt(self.across.dot(self.across))
        self.offset = self._level / self._length
        """Its plane in floats is the points p for which `normal.dot(p)` is `offset`."""

    @property
    def normal(self) -> Vec3:
        return self.across / self._length

    def height(self, point: Vec3) -> float:
        """Positive for a point that sees the face. It is exact, and in a unit of the face's own."""
        return self.across.dot(point) - self._level


class ConvexMesh:
    def __init__(self, a: Vec3, b: Vec3, c: Vec3, d: Vec3) -> None:
        """It begins as a tetrahedron."""
        if (b - a).cross(c - a).dot(d - a) > 0:
            b, c = c, b
        self._left_of: dict[Edge, Face] = {}
        self._join([Face(a, b, c), Face(b, a, d), Face(c, b, d), Face(a, c, d)])

    @property
    def faces(self) -> list[Face]:
        return list(dict.fromkeys(self._left_of.values()))

    def has(self, face: Face) -> bool:
        return self._left_of.get(face.edges[0]) is face

    def add(self, point: Vec3, seen: Face) -> tuple[list[Face], list[Face]]:
        """Take in a point that sees a face. Gives the faces that went, and the faces that came."""
        visible, horizon, known = [seen], [], {seen}
        for face in visible:  # it grows as the search spreads from neighbor to neighbor
            for start, end in face.edges:
                neighbor = self._left_of[end, start]
                if neighbor in known:
                    continue
                if neighbor.height(point) > 0:
                    visible.append(neighbor)
                    known.add(neighbor)
                else:
                    horizon.append((start, end))
        for face in visible:
            for edge in face.edges:
                del self._left_of[edge]
        return visible, self._join([Face(start, end, point) for start, end in horizon])

    def _join(self, faces: list[Face]) -> list[Face]:
        for face in faces:
            for edge in face.edges:
                self._left_of[edge] = face
        return faces


def widened(simplex: Sequence[Vec3], support: Callable[[Vec3], Vec3]) -> list[Vec3]:
    """A point, a segment or a triangle, made a tetrahedron with points of a shape. A flat shape leaves it short."""
    corners = list(simplex)
    while len(corners) < 4:
        found = ((way, support(way * sign)) for way in normals_of(corners) for sign in (1, -1))
        corner = next((point for way, point in found if way.dot(point - corners[0]) != 0), None)
        if corner is None:
            break
        corners.append(corner)
    return corners


def normals_of(simplex: Sequence[Vec3]) -> list[Vec3]:
    """Directions at right angles to a point, a segment or a triangle: enough to span all that are."""
    match simplex:
        case [a, b, c]:
            return [(b - a).cross(c - a)]
        case [a, b]:
            return [normal for axis in INTEGER_AXES if (normal := (b - a).cross(axis)) != ZERO]
    return list(INTEGER_AXES)
