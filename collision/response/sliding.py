"""Methods that look along the whole step before taking it: go to the first hit, slide, and repeat.

Nothing is stepped over, so they are sound at any speed. Their steps are straight: gravity is added first.
(Fauerby, Improved Collision Detection and Response.)
"""

from collections.abc import Callable

from ..impact.arc import Arc
from ..impact.queries import first_impact
from ..impact.records import Impact
from ..impact.segment_triangle import cast
from ..shapes import Segment, Shape, Triangle
from ..tolerances import POINT_SKIN, SLACK
from ..vec import ZERO, Vec3
from .earliest import Blocker, earliest
from .limits import Limit, unless_crushed
from .model import Body, Leg, Move
from .surroundings import as_box, bounds_along, contact_at, slop_for, with_skin
from .way_out import Seen, way_out
from .world import World

_Probe = Callable[[Shape, Shape, Arc, float, float], Impact | None]
_MOST_SLIDES = 32


def swept_box(body: Body, world: World, dt: float) -> Move:
    """Sweeps the box to its first hit, slides along that face, and repeats with the time that is left."""
    return slide(body, world, dt, first_impact, as_box)


def segment(body: Body, world: World, dt: float) -> Move:
    """Casts the frame's move as a segment, stops just short of the triangle that it crosses, and slides."""
    return slide(body, world, dt, _cast_point)


def slide(body: Body, world: World, dt: float, probe: _Probe = first_impact, seen: Seen = lambda solid: solid) -> Move:
    slop = slop_for(body, world, dt)
    shape = with_skin(body.shape, slop)
    offset = way_out(body, shape, world, slop, seen)
    velocity = wanted = body.velocity + body.acceleration * dt
    time, limits, contacts, legs, crushed = 0.0, list[Limit](), [], [], False

    for _ in range(_MOST_SLIDES):
        here, left = shape.moved(offset), dt - time
        blockers = []
        for solid in map(seen, world.near(bounds_along(here, velocity * left).grown(slop))):
            pace = solid.motion.offset(dt) / dt  # solids take straight steps too
            obstacle = solid.shape.moved(pace * time) if solid.moves else solid.shape
            if not (crushed and solid.moves) and (hit := probe(here, obstacle, Arc(ZERO, velocity - pace), left, slop)):
                blockers.append(Blocker(hit, solid))
        first = earliest(blockers, slop / (velocity.length() + slop / dt))
        duration = first.impact.time if first else left
        legs.append(Leg(Arc(body.position + offset, velocity), duration))
        offset, time = offset + velocity * duration, time + duration
        if first is None:
            break

        normal, pace = first.impact.normal, first.solid.motion.offset(dt) / dt
        contacts.append(contact_at(shape.moved(offset), first.solid.shape.moved(pace * time), normal))
        limits.append(Limit(normal, normal.dot(pace)))
        allowed = unless_crushed(wanted, limits, SLACK * slop / dt)
        if allowed is None:
            crushed, limits, allowed = True, [], ZERO
        velocity = allowed

    position, grounded = body.position + offset, any(body.is_ground(contact.normal) for contact in contacts)
    return Move(position, velocity, contacts, grounded, [*(leg.arc.start for leg in legs), position], legs, crushed)


def _cast_point(point: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    if not isinstance(obstacle, Triangle):
        return first_impact(point, obstacle, motion, duration, slop)
    start, end, skin = point.center, point.center + motion.offset(duration), POINT_SKIN * slop
    height = (start - obstacle.a).dot(obstacle.normal)
    normal: Vec3 = obstacle.normal if height >= 0 else -obstacle.normal
    nearing = -motion.velocity.dot(normal)
    # A move that ends on the very surface has not crossed it, but rounding could put it on either side.
    crosses = cast(Segment(start, end), obstacle) or cast(Segment(end, end - normal * (skin / 2)), obstacle)
    if not crosses or nearing * duration <= slop:
        return None
    return Impact(min(duration, max(0.0, (abs(height) - skin) / nearing)), normal, "face")
