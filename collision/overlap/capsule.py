"""A capsule is all the spheres along a segment. Only the one nearest the other shape matters."""

from ..shapes import Capsule, Edge, Polytope, Segment, Shape, Sphere, Triangle
from ..tolerances import ROUNDING
from ..vec import Vec3
from .polytopes import face_normals, polytopes_point, polytopes_separation
from .records import Separation
from .regions import region_of
from .sphere_polytope import sphere_polytope_separation


def nearest_sphere(capsule: Capsule, other: Shape) -> Sphere:
    """The nearest is at an end of the axis, or where the axis passes one of the other's edges."""
    axis = capsule.start, capsule.end
    if isinstance(other, Sphere):
        return capsule.sphere_at(_nearest_pass(axis, (other.center, other.center))[1])
    if isinstance(other, Capsule):
        return capsule.sphere_at(_nearest_pass(axis, (other.start, other.end))[1])
    if isinstance(other, Triangle):  # the usual case, standing on the ground, needs no edges
        heights = (((end - other.a).dot(other.normal), part) for part, end in enumerate(axis))
        (low, lower), (high, higher) = sorted(heights)
        nearer = capsule.sphere_at(lower if low > 0 else higher)
        if low * high > 0 and region_of(other, nearer.center).feature == "face":
            return nearer
    _, passing = min(_nearest_pass(axis, edge) for edge in other.edges())
    spheres = (capsule.sphere_at(part) for part in dict.fromkeys((0.0, 1.0, passing)))
    return min(spheres, key=lambda sphere: sphere_polytope_separation(sphere, other).gap)


def pierced(capsule: Capsule, other: Shape) -> Separation | None:
    """Where the axis itself is in the other shape, no one sphere tells the way out. The axis's own way out does."""
    core, radius = core_of(other)
    if _clear_of(capsule.axis, core):
        return None
    gap, normal, _ = polytopes_separation(capsule.axis, core)
    touching = ROUNDING * capsule.bounds.largest()
    return Separation(gap - capsule.radius - radius, normal, curved=True) if gap <= touching else None


def pierced_point(capsule: Capsule, other: Shape) -> Vec3:
    return polytopes_point(capsule.axis, core_of(other)[0], 0.0)


def core_of(shape: Shape) -> tuple[Polytope, float]:
    """Any shape is a flat-sided core with a radius around it."""
    if isinstance(shape, Sphere):
        return Segment(shape.center, shape.center), shape.radius
    return (shape.axis, shape.radius) if isinstance(shape, Capsule) else (shape, 0.0)


def _clear_of(axis: Segment, other: Polytope) -> bool:
    """Nearly always, a face shows this at once."""
    for normal in face_normals(other):
        (low, high), (bottom, top) = axis.extent(normal, axis.start), other.extent(normal, axis.start)
        if low > top or bottom > high:
            return True
    return False


def _nearest_pass(one: Edge, other: Edge) -> tuple[float, float]:
    """The distance between two segments, and how far along the first it is least.

    Take the nearest points of the two lines, clamp one to its segment, then find and clamp the other, and the first
    again (Ericson, Real-Time Collision Detection, section 5.1.9).
    """
    along, across, between = one[1] - one[0], other[1] - other[0], other[0] - one[0]
    normal = along.cross(across)
    s = _clamped(between.cross(across).dot(normal), normal.dot(normal))
    t = _clamped((along * s - between).dot(across), across.dot(across))
    s = _clamped((across * t + between).dot(along), along.dot(along))
    return (along * s - across * t - between).length(), s


def _clamped(above: float, below: float) -> float:
    return min(1.0, max(0.0, above / below)) if below else 0.0
