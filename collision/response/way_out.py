"""The shortest move that takes a body out of the solids that it starts in, without taking it through another."""

from collections.abc import Callable

from ..impact.arc import Arc
from ..impact.queries import first_impact
from ..overlap.queries import separation
from ..overlap.records import Separation
from ..shapes import Shape, Sphere, Triangle
from ..tolerances import JAM, ROUNDING, SLACK
from ..vec import AXES, ZERO, Vec3
from .limits import Limit, unless_crushed
from .model import Body, Solid
from .world import World

_MOST_LIMITS = 8
_MOST_STRIDES = 10_000

Seen = Callable[[Solid], Solid]
"""How a method sees a solid: as it is, or as its bounding box."""


def way_out(body: Body, shape: Shape, world: World, slop: float, seen: Seen = lambda solid: solid) -> Vec3:
    """Still solids always lose their hold. A moving one keeps it only if there is no room between them."""

    def all_near(place: Shape) -> list[Shape]:
        return [seen(solid).shape for solid in world.near(place.bounds.grown(slop))]

    def still_near(place: Shape) -> list[Shape]:
        return [seen(solid).shape for solid in world.near(place.bounds.grown(slop)) if not solid.moves]

    for near in (all_near, still_near):
        if (push := _by_limits(shape, near, body.up, slop)) is not None:
            return push
    if _deepest(shape, still_near, body.up).gap >= -JAM * body.size:
        return ZERO
    return _by_marching(shape, still_near, body.up, slop)


def _by_limits(shape: Shape, near: Callable[[Shape], list[Shape]], up: Vec3, slop: float) -> Vec3 | None:
    """Deepest first: leaving the tile that the body is most in usually leaves its neighbors too."""
    push, limits = ZERO, list[Limit]()
    for _ in range(_MOST_LIMITS):
        limit = _in_the_way(shape, push, near, slop)
        if limit is None:
            found = _deepest(shape.moved(push), near, up)
            if found.gap >= -2 * SLACK * slop:  # well within the slop, so that rounding in the next frame has room
                return push
            limit = Limit(found.normal, push.dot(found.normal) - found.gap)
        limits.append(limit)
        allowed = unless_crushed(ZERO, limits, SLACK * slop)
        if allowed is None:
            return None
        push = allowed
    return None


def _in_the_way(shape: Shape, push: Vec3, near: Callable[[Shape], list[Shape]], slop: float) -> Limit | None:
    """The first solid that the push would run into, of those that the body is not in already."""
    if push == ZERO:
        return None
    obstacles = [o for o in near(shape.bounds.joined(shape.moved(push).bounds)) if separation(shape, o).gap >= -slop]
    hits = [hit for o in obstacles if (hit := first_impact(shape, o, Arc(ZERO, push), 1.0, slop))]
    if not hits:
        return None
    hit = min(hits, key=lambda hit: hit.time)
    return Limit(hit.normal, push.dot(hit.normal) * hit.time)


def _deepest(shape: Shape, near: Callable[[Shape], list[Shape]], up: Vec3) -> Separation:
    deepest = Separation(0.0, ZERO)
    for obstacle in near(shape):
        found = separation(shape, obstacle)
        if found.gap < deepest.gap:
            deepest = found
            # A center right on a triangle could leave by either side. Whoever put it there meant the top.
            if isinstance(obstacle, Triangle) and isinstance(shape, Sphere) and _on(shape, found, obstacle):
                deepest = found._replace(normal=_upper_side(obstacle, up))
    return deepest


def _on(sphere: Sphere, found: Separation, triangle: Triangle) -> bool:
    return found.gap + sphere.radius <= ROUNDING * triangle.bounds.largest()


def _upper_side(triangle: Triangle, up: Vec3) -> Vec3:
    return triangle.normal if triangle.normal.dot(up if up != ZERO else AXES[1]) >= 0 else -triangle.normal


def _by_marching(shape: Shape, near: Callable[[Shape], list[Shape]], up: Vec3, slop: float) -> Vec3:
    """Buried among solids that each push it into another: walk out in several directions and take the nearest."""
    directions = [up, *AXES, *(-axis for axis in AXES), *(separation(shape, o).normal for o in near(shape))]
    walked = {direction: 0.0 for direction in directions if direction != ZERO}
    for _ in range(_MOST_STRIDES):
        direction = min(walked, key=walked.__getitem__)
        there = shape.moved(direction * walked[direction])
        inside = [obstacle for obstacle in near(there) if separation(there, obstacle).gap < -slop]
        if not inside:
            return direction * walked[direction]
        walked[direction] += max(_distance_out(there, obstacle, direction, slop) for obstacle in inside)
    return ZERO


def _distance_out(shape: Shape, obstacle: Shape, direction: Vec3, slop: float) -> float:
    """Found from the outside in: a sweep back from beyond the obstacle."""
    beyond = obstacle.extent(direction, shape.center)[1] - shape.extent(direction, shape.center)[0]
    hit = first_impact(shape.moved(direction * beyond), obstacle, Arc(ZERO, -direction), beyond, slop)
    return max(beyond - hit.time, slop) if hit else beyond
