"""EPA's polytope: a convex mesh within the Minkowski difference, with its faces in order of their distance."""

import heapq
import itertools
from dataclasses import dataclass
from typing import NamedTuple

from ..shapes import convex_mesh
from ..shapes.convex_mesh import ConvexMesh, normals_of, widened
from ..vec import Vec3
from .minkowski import Difference, Vertex


class Face(NamedTuple):
    distance: float
    """Of its plane from the origin."""
    normal: Vec3
    corners: tuple[Vec3, ...]


@dataclass(init=False)
class ExpandingPolytope:
    corners: list[Vec3]

    def __init__(self, difference: Difference, simplex: list[Vertex]) -> None:
        """GJK stops short of a tetrahedron if the origin is on an edge or a face, so this fills the simplex out."""
        exact = widened([vertex.exact for vertex in simplex], lambda way: difference.support(way.normalized()).exact)
        self._step, self._first = difference.step, exact
        self.corners = [corner * self._step for corner in exact]
        self._waiting: list[tuple[float, int, convex_mesh.Face]] = []
        self._numbers = itertools.count()  # faces cannot be compared, so these break the ties
        if len(exact) == 4:
            self._mesh = ConvexMesh(*exact)
            self._queue(self._mesh.faces)

    @property
    def flat_face(self) -> Face | None:
        """If the difference has no volume, a plane that holds all of it."""
        if len(self._first) == 4:
            return None
        normal = normals_of(self._first)[0].normalized()
        return Face(self.corners[0].dot(normal), normal, tuple(self.corners))

    def take_nearest_face(self) -> Face | None:
        while self._waiting:
            offset, _, self._taken = heapq.heappop(self._waiting)
            if self._mesh.has(face := self._taken):
                return Face(offset * self._step, face.normal, tuple(corner * self._step for corner in face.corners))
        return None

    def expand(self, vertex: Vertex) -> None:
        """Add a corner that lies beyond the face last taken."""
        self.corners.append(vertex.point)
        self._queue(self._mesh.add(vertex.exact, self._taken)[1])

    def _queue(self, faces: list[convex_mesh.Face]) -> None:
        for face in faces:
            heapq.heappush(self._waiting, (face.offset, next(self._numbers), face))
