"""A capsule is all the spheres along a segment. Only the one nearest the other shape matters."""

from ..shapes import Capsule, Polytope, Round, Segment, Shape, Sphere, Triangle
from ..tolerances import ROUNDING
from .closest_point import closest_on_segments, region_of
from .records import Separation
from .sat import polytopes_separation
from .sphere_polytope import sphere_polytope_separation


def nearest_sphere(capsule: Capsule, other: Shape) -> Sphere:
    """The nearest is at an end of the axis, or where the axis passes one of the other's edges."""
    axis = capsule.start, capsule.end
    if isinstance(other, Round):
        return capsule.sphere_at(closest_on_segments(axis, (other.core.start, other.core.end))[1])
    if isinstance(other, Triangle):  # the usual case, standing on the ground, needs no edges
        heights = (((end - other.a).dot(other.normal), part) for part, end in enumerate(axis))
        (low, lower), (high, higher) = sorted(heights)
        nearer = capsule.sphere_at(lower if low > 0 else higher)
        if low * high > 0 and region_of(other, nearer.center).feature == "face":
            return nearer
    _, passing = min(closest_on_segments(axis, edge) for edge in other.edges())
    spheres = (capsule.sphere_at(part) for part in dict.fromkeys((0.0, 1.0, passing)))
    return min(spheres, key=lambda sphere: sphere_polytope_separation(sphere, other).gap)


def pierced(capsule: Capsule, other: Shape) -> Separation | None:
    """Where the axis itself is in the other shape, no one sphere tells the penetration depth. The axis does."""
    core, radius = other.core, other.margin
    if _clear_of(capsule.axis, core):
        return None
    gap, normal, _ = polytopes_separation(capsule.axis, core)
    touching = ROUNDING * capsule.bounds.largest()
    return Separation(gap - capsule.radius - radius, normal, curved=True) if gap <= touching else None


def _clear_of(axis: Segment, other: Polytope) -> bool:
    """Nearly always, a face shows this at once."""
    for normal in other.face_normals:
        (low, high), (bottom, top) = axis.extent(normal, axis.start), other.extent(normal, axis.start)
        if low > top or bottom > high:
            return True
    return False
