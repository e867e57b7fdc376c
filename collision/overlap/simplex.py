"""The point of a simplex that is closest to the origin. A simplex is a point, a segment, a triangle or a tetrahedron.

Project the origin on the simplex's line, plane or space, and take its barycentric coordinates: a weight for each
corner. If all are positive, the projection is within the simplex, and is the closest point. If not, the closest point
is on a side that leaves out a corner whose weight is not (Montanari, Petrinic and Barbieri, Improving the GJK
Algorithm for Faster and More Reliable Distance Queries Between Convex Objects).

As GJK closes in, its simplex gets thin, and in floats these signs become noise. That is where most of its bugs come
from. Here the corners are integers, so the signs are right.
"""

from ..vec import Vec3, new
from .minkowski import Vertex


def closest_on_simplex(simplex: list[Vertex], step: float) -> tuple[Vec3, list[Vertex]]:
    """The closest point, and the corners that it lies between. `step` is the integers' unit."""
    corners, weights, (x, y, z) = _closest_side(simplex)
    total = sum(weights)
    return new(Vec3, (x / total * step, y / total * step, z / total * step)), corners


def closest_on_a(simplex: list[Vertex]) -> Vec3:
    """The closest point is a blend of corners of the difference. The same blend of where they came from is on `a`."""
    weights = _barycentric([vertex.exact for vertex in simplex])
    return _weighted_sum([vertex.on_a for vertex in simplex], [weight / sum(weights) for weight in weights])


def _closest_side(simplex: list[Vertex]) -> tuple[list[Vertex], list[float], Vec3]:
    if len(simplex) == 1:
        return simplex, [1], simplex[0].exact
    points = [vertex.exact for vertex in simplex]
    weights = _barycentric(points)
    if min(weights) > 0:
        return simplex, weights, _weighted_sum(points, weights)
    for left_out, weight in enumerate(weights):
        if weight <= 0:
            corners, _, toward = side = _closest_side(simplex[:left_out] + simplex[left_out + 1 :])
            if toward.dot(points[left_out]) >= toward.dot(corners[0].exact):  # that corner would lead no nearer
                break
    return side


def _barycentric(points: list[Vec3]) -> list[float]:
    """Each weight is the length, area or volume that the origin makes with the other corners. Their sum is positive."""
    match points:
        case [a, b]:
            along = b - a
            return [b.dot(along), -a.dot(along)]
        case [a, b, c]:
            bc, ca, ab = b.cross(c), c.cross(a), a.cross(b)
            normal = bc + ca + ab
            return [normal.dot(bc), normal.dot(ca), normal.dot(ab)]
        case [a, b, c, d]:
            ab, cd = a.cross(b), c.cross(d)
            volumes = [b.dot(cd), -a.dot(cd), d.dot(ab), -c.dot(ab)]
            return volumes if sum(volumes) > 0 else [-volume for volume in volumes]
    return [1]


def _weighted_sum(points: list[Vec3], weights: list[float]) -> Vec3:
    x = y = z = 0 * weights[0]  # a float zero would turn integers into floats
    for (px, py, pz), weight in zip(points, weights, strict=True):
        x, y, z = x + px * weight, y + py * weight, z + pz * weight
    return new(Vec3, (x, y, z))
