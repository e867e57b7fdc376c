"""Depenetration: the shortest move that takes a body out of the solids that it starts in, and through no other.

For one solid that is the minimum translation vector. For several, each adds a clip plane that the move must satisfy.
"""

from collections.abc import Callable

from ..impact.arc import Arc
from ..impact.time_of_impact import time_of_impact
from ..overlap.narrow_phase import separation
from ..overlap.records import Separation
from ..shapes import Hull, Shape, Sphere, Triangle
from ..tolerances import JAM, ROUNDING, SLACK
from ..vec import AXES, ZERO, Vec3
from .clip_planes import ClipPlane, clip_unless_crushed
from .model import Body, Solid
from .world import Seen, World, as_it_is

_MOST_PLANES = 8
_MOST_STRIDES = 10_000


def depenetration(
    body: Body, shape: Shape, world: World, slop: float, seen: Callable[[Solid], Solid] = as_it_is
) -> Vec3:
    """Still solids always lose their hold. A moving one keeps it only if there is no room between them."""

    def every(solid: Solid) -> Solid:
        return Solid(seen(solid).shape) if solid.moves else seen(solid)

    def still(solid: Solid) -> Solid | None:
        return None if solid.moves else seen(solid)

    for solids in (every, still):
        if (push := _by_clipping(shape, world, solids, body.up, slop)) is not None:
            return push
    if _deepest(shape, world, still, body.up, slop).gap >= -JAM * body.size:
        return ZERO
    return _by_marching(shape, world, still, body.up, slop)


def _by_clipping(shape: Shape, world: World, seen: Seen, up: Vec3, slop: float) -> Vec3 | None:
    """Deepest first: leaving the tile that the body is most in usually leaves its neighbors too."""
    push, planes = ZERO, list[ClipPlane]()
    for _ in range(_MOST_PLANES):
        plane = _in_the_way(shape, push, world, seen, slop)
        if plane is None:
            found = _deepest(shape.moved(push) if planes else shape, world, seen, up, slop)
            if found.gap >= -2 * SLACK * slop:  # well within the slop, so that rounding in the next frame has room
                return push
            plane = ClipPlane(found.normal, push.dot(found.normal) - found.gap)
        planes.append(plane)
        clipped = clip_unless_crushed(ZERO, planes, SLACK * slop)
        if clipped is None:
            return None
        push = clipped
    return None


def _in_the_way(shape: Shape, push: Vec3, world: World, seen: Seen, slop: float) -> ClipPlane | None:
    """The first solid that the push would run into, of those that the body is not in already."""
    if push == ZERO:
        return None
    hits = world.cast_all(shape, Arc(ZERO, push), 1.0, 0.0, slop, seen)
    ahead = (hit for hit in hits if separation(shape, hit.seen.shape).gap >= -slop)
    first = min(ahead, key=lambda hit: hit.time, default=None)
    return first and ClipPlane(first.normal, push.dot(first.normal) * first.time)


def _deepest(shape: Shape, world: World, seen: Seen, up: Vec3, slop: float) -> Separation:
    overlaps = world.overlapping(shape, slop=SLACK * slop, seen=seen)
    overlap = max(overlaps, key=lambda overlap: overlap.depth, default=None)
    if overlap is None:
        return Separation(0.0, ZERO)
    _, obstacle, found, _ = overlap
    # A center right on a triangle or a flat hull could leave by either side. Whoever put it there meant the top.
    is_sheet = isinstance(obstacle, Triangle) or (isinstance(obstacle, Hull) and obstacle.is_flat)
    if is_sheet and isinstance(shape, Sphere) and found.gap + shape.margin <= ROUNDING * obstacle.bounds.largest():
        normal = obstacle.normal if isinstance(obstacle, Triangle) else found.normal
        return found._replace(normal=normal if normal.dot(up if up != ZERO else AXES[1]) >= 0 else -normal)
    return found


def _by_marching(shape: Shape, world: World, seen: Seen, up: Vec3, slop: float) -> Vec3:
    """Buried among solids that each push it into another: walk out in several directions and take the nearest."""
    nearby = filter(None, map(seen, world.near(shape.bounds.grown(slop))))
    directions = [up, *AXES, *(-axis for axis in AXES), *(separation(shape, solid.shape).normal for solid in nearby)]
    walked = {direction: 0.0 for direction in directions if direction != ZERO}
    for _ in range(_MOST_STRIDES):
        direction = min(walked, key=walked.__getitem__)
        there = shape.moved(direction * walked[direction])
        inside = [overlap.obstacle for overlap in world.overlapping(there, slop=slop, seen=seen)]
        if not inside:
            return direction * walked[direction]
        walked[direction] += max(_distance_out(there, obstacle, direction, slop) for obstacle in inside)
    return ZERO


def _distance_out(shape: Shape, obstacle: Shape, direction: Vec3, slop: float) -> float:
    """Found from the outside in: a sweep back from beyond the obstacle."""
    beyond = obstacle.extent(direction, shape.center)[1] - shape.extent(direction, shape.center)[0]
    hit = time_of_impact(shape.moved(direction * beyond), obstacle, Arc(ZERO, -direction), beyond, slop)
    return max(beyond - hit.time, slop) if hit else beyond
