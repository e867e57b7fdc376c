"""Collide and slide: cast the step, go to the first hit, clip the velocity, and repeat with the time that is left.

Nothing is stepped over, so these methods are sound at any speed. Their steps are straight: gravity is added first.
(Fauerby, Improved Collision Detection and Response.)
"""

from collections.abc import Callable

from ..impact.arc import Arc
from ..impact.records import Impact
from ..impact.segment_triangle import cast
from ..impact.swept_aabb import swept_aabb
from ..impact.time_of_impact import Sweep, time_of_impact
from ..overlap.narrow_phase import contact_at
from ..shapes import Aabb, Segment, Shape, Triangle
from ..tolerances import POINT_SKIN, SLACK
from ..vec import ZERO, Vec3
from .clip_planes import ClipPlane, clip_unless_crushed
from .depenetration import depenetration
from .model import Body, Leg, Move, Solid, is_grounded
from .world import World, as_box, as_it_is, slop_for, with_skin

_MOST_SLIDES = 32


def swept_box(body: Body, world: World, dt: float) -> Move:
    """Sweeps the box to its first hit, slides along that face, and repeats with the time that is left."""
    return collide_and_slide(body, world, dt, swept_aabb if isinstance(body.shape, Aabb) else time_of_impact, as_box)


def segment(body: Body, world: World, dt: float) -> Move:
    """Casts the frame's move as a segment, stops just short of the triangle that it crosses, and slides."""
    return collide_and_slide(body, world, dt, _cast_point)


def collide_and_slide(
    body: Body, world: World, dt: float, sweep: Sweep = time_of_impact, seen: Callable[[Solid], Solid] = as_it_is
) -> Move:
    slop = slop_for(body, world, dt)
    shape = with_skin(body.shape, slop)
    offset = depenetration(body, shape, world, slop, seen)
    velocity = wanted = body.velocity + body.acceleration * dt
    time, planes, contacts, legs, crushed = 0.0, list[ClipPlane](), [], [], False

    def stepping(solid: Solid) -> Solid | None:
        """Solids take straight steps too. The moving ones pass into a body that they have crushed."""
        if not solid.moves:
            return seen(solid)
        return None if crushed else Solid(seen(solid).shape, solid.motion.offset(dt) / dt)

    for _ in range(_MOST_SLIDES):
        left = max(0.0, dt - time)
        hit = world.cast(shape.moved(offset), velocity, left, time, slop=slop, seen=stepping, sweep=sweep)
        duration = hit.time if hit else left
        legs.append(Leg(Arc(body.position + offset, velocity), duration))
        offset, time = offset + velocity * duration, time + duration
        if hit is None:
            break

        pace = hit.seen.velocity
        contacts.append(contact_at(shape.moved(offset), seen(hit.solid).shape.moved(pace * time), hit.normal))
        planes.append(ClipPlane(hit.normal, hit.normal.dot(pace)))
        clipped = clip_unless_crushed(wanted, planes, SLACK * slop / dt)
        if clipped is None:
            crushed, planes, clipped = True, [], ZERO
        velocity = clipped

    position = body.position + offset
    path = [*(leg.arc.start for leg in legs), position]
    return Move(position, velocity, contacts, is_grounded(body, contacts), path, legs, crushed)


def _cast_point(point: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    if not isinstance(obstacle, Triangle):
        return time_of_impact(point, obstacle, motion, duration, slop)
    start, end, skin = point.center, point.center + motion.offset(duration), POINT_SKIN * slop
    height = (start - obstacle.a).dot(obstacle.normal)
    normal: Vec3 = obstacle.normal if height >= 0 else -obstacle.normal
    nearing = -motion.velocity.dot(normal)
    # A move that ends on the very surface has not crossed it, but rounding could put it on either side.
    crosses = cast(Segment(start, end), obstacle) or cast(Segment(end, end - normal * (skin / 2)), obstacle)
    if not crosses or nearing * duration <= slop:
        return None
    return Impact(min(duration, max(0.0, (abs(height) - skin) / nearing)), normal, "face")
