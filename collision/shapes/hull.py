"""The convex hull of any points."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..tolerances import SLIVER
from ..vec import ZERO, Vec3, VecLike, as_vec
from .base import Edge, FlatSided, fill, unchecked
from .boxes import Aabb
from .flat import Triangle
from .hull_mesh import HullMesh


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Hull(FlatSided):
    """The smallest convex shape that holds some points. They may repeat, lie inside it, or all lie in one plane."""

    mesh: HullMesh
    anchor: Vec3
    """The mesh is measured from here. So a move costs nothing, and far from the origin the faces stay flat."""
    _given: tuple[tuple[Vec3, ...], Vec3]
    """The points that it was made of, and where its anchor was then."""

    kind = "hull"

    def __init__(self, points: Iterable[VecLike]) -> None:
        listed = list(points) if isinstance(points, Iterable) else []
        if len(listed) < 3:
            raise ValueError(f"points must be a list of three points or more, not {points!r}")
        given = tuple(as_vec(point, f"points[{index}]") for index, point in enumerate(listed))
        anchor = Aabb.of(*given).center
        fill(self, mesh=HullMesh([point - anchor for point in given]), anchor=anchor, _given=(given, anchor))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hull) and self.points == other.points

    def __hash__(self) -> int:
        return hash(self.points[:3])

    def __repr__(self) -> str:
        return f"Hull({[tuple(point) for point in self.points]})"

    @cached_property
    def points(self) -> tuple[Vec3, ...]:
        """As they were given, the inner ones too."""
        points, first_anchor = self._given
        offset = self.anchor - first_anchor
        return tuple(point + offset for point in points)

    @cached_property
    def bounds(self) -> Aabb:
        return self.mesh.bounds.moved(self.anchor)

    @property
    def center(self) -> Vec3:
        """The mean of its corners."""
        return self.anchor + self.mesh.center

    @property
    def is_flat(self) -> bool:
        return -max(self.mesh.heights(self.mesh.center)) <= SLIVER * self.mesh.size

    @property
    def face_normals(self) -> list[Vec3]:
        return [facet.normal for facet in self.mesh.facets]

    @property
    def edge_directions(self) -> tuple[Vec3, ...]:
        return tuple(end - start for start, end in self.mesh.creases)

    def moved(self, offset: Vec3) -> Hull:
        return unchecked(Hull, mesh=self.mesh, anchor=self.anchor + offset, _given=self._given)

    def shrunk(self, by: float) -> Hull:
        return self if self.is_flat else _inset(self.mesh, by).moved(self.anchor)

    def support(self, direction: Vec3) -> Vec3:
        return self.anchor + self.mesh.support(direction)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        middle = (self.anchor - origin).dot(axis)
        return middle + self.mesh.support(-axis).dot(axis), middle + self.mesh.support(axis).dot(axis)

    def face_toward(self, point: Vec3) -> tuple[float, Vec3]:
        """The greatest height of a point above a face, and that face's normal. From inside, it is the nearest."""
        heights = self.mesh.heights(point - self.anchor)
        return (top := max(heights)), self.mesh.facets[heights.index(top)].normal

    def edges(self) -> list[Edge]:
        return [(self.anchor + start, self.anchor + end) for start, end in self.mesh.creases]

    def triangles(self) -> list[Triangle]:
        """Its surface, with the normals outward."""
        return [Triangle(*(self.anchor + corner for corner in facet.corners)) for facet in self.mesh.facets]


@lru_cache(maxsize=256)
def _inset(mesh: HullMesh, by: float) -> Hull:
    """With each face moved inward, but no more than half way to the center.

    Faces may vanish on the way. Duality finds what is left: a plane at distance d from the center becomes a point at
    1/d along its normal, and each face of those points' hull becomes a corner in the same way.
    """
    depths = [-height for height in mesh.heights(mesh.center)]
    by = min(by, min(depths) / 2)
    dual = HullMesh([facet.normal / (depth - by) for facet, depth in zip(mesh.facets, depths, strict=True)])
    return Hull(mesh.center + facet.normal / facet.offset for facet in dual.facets)
