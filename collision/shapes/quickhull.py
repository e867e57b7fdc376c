"""Quickhull: the convex hull of points, in about n log n steps.

Begin with a tetrahedron, and give each point outside it to one face that it sees. Then take a face, add the farthest
of its points to the hull, and share the points of the faces that went among the faces that came. A point that sees
none of those is inside for good (Barber, Dobkin and Huhdanpaa, The Quickhull Algorithm for Convex Hulls).
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable

from ..vec import Vec3
from .convex_mesh import ConvexMesh, Face, normals_of, widened


def quickhull(points: Collection[Vec3]) -> list[Face]:
    """For points of integers. Points in one plane get faces on both sides, and points on one line get none."""
    corners = widened([min(points)], lambda direction: _farthest(points, direction))
    if len(corners) < 3:
        return []
    if len(corners) == 3:  # a polygon is the base of a pyramid
        apex = corners[0] + normals_of(corners)[0]
        base = [face for face in quickhull([*points, apex]) if apex not in face.corners]
        return base + [Face(*reversed(face.corners)) for face in base]

    mesh, outside, numbers = ConvexMesh(*corners), dict[Face, list[Vec3]](), itertools.count()
    waiting: list[tuple[float, int, Face, Vec3]] = []

    def share_out(points: Iterable[Vec3], faces: list[Face]) -> None:
        for face, share in _shares(points, faces).items():
            outside[face], apex = share, _farthest(share, face.across)
            heapq.heappush(waiting, (face.offset - face.normal.dot(apex), next(numbers), face, apex))

    share_out(points, mesh.faces)
    while waiting:
        _, _, face, apex = heapq.heappop(waiting)  # the farthest of all, which keeps the hull growing evenly
        if mesh.has(face):
            gone, new = mesh.add(apex, face)
            share_out((point for old in gone for point in outside.pop(old, ())), new)
    return mesh.faces


def _farthest(points: Iterable[Vec3], direction: Vec3) -> Vec3:
    """Of several that are as far, the last in order is a corner, and not the middle of an edge."""
    return max(points, key=lambda point: (direction.dot(point), point))


def _shares(points: Iterable[Vec3], faces: list[Face]) -> dict[Face, list[Vec3]]:
    shares = defaultdict(list)
    for point in points:
        for face in faces:
            if face.height(point) > 0:
                shares[face].append(point)
                break
    return shares
