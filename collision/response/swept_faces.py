"""The swept sphere of the source log, with its slips repaired and its gaps left in."""

from ..impact.arc import Arc
from ..impact.queries import first_impact
from ..overlap.queries import separation
from ..tolerances import REST_FLIGHT, SLACK
from ..vec import ZERO
from .earliest import Blocker, earliest
from .limits import Limit, nearest_allowed
from .model import Body, Move
from .surroundings import bounds_along, contact_at, slop_for
from .world import World


def swept_faces(body: Body, world: World, dt: float) -> Move:
    """Sweeps a sphere against faces only, and finds the time of a hit along the chord of the arc.

    It sinks into edges and corners, which the log left as a to-do. After `max_bounces` hits it spends the rest of
    the frame unchecked, and so passes through, as the log warns.
    """
    slop = slop_for(body, world, dt)
    crawl = SLACK * slop / dt
    arc, time = Arc(body.position, body.velocity, body.acceleration), 0.0
    contacts, path, resting_on = [], [body.position], list[tuple[Limit, Limit]]()

    for _ in range(body.max_bounces):
        left, sphere = dt - time, body.at(arc.start)
        chord = arc.offset(left)
        blockers = []
        for solid in world.near(bounds_along(sphere, chord).grown(slop)):
            solid = solid.after(time)
            hit = first_impact(sphere, solid.shape, Arc(ZERO, chord - solid.motion.offset(left)), 1.0, slop)
            if hit and hit.feature == "face" and separation(sphere, solid.shape).gap >= -2 * slop:
                blockers.append(Blocker(hit._replace(time=hit.time * left), solid))
        if (first := earliest(blockers, 0.0)) is None:
            break

        (wait, normal, _), solid = first
        position = arc.start + chord * (wait / left)
        obstacle = solid.shape.moved(solid.motion.offset(left) * (wait / left))
        contacts.append(contact_at(body.at(position), obstacle, normal))
        path.append(position)

        # The log subtracts this impulse, and takes the velocity from the frame's start instead of from the hit.
        velocity, surface = arc.velocity_at(wait), solid.motion.velocity_at(wait)
        nearing = max(0.0, (surface - velocity).dot(normal))
        pressing = (solid.acceleration - body.acceleration).dot(normal)
        time += wait
        if 2 * body.bounce * nearing > max(0.0, pressing) * max(dt - time, REST_FLIGHT * dt):
            velocity += normal * ((1 + body.bounce) * nearing)
        else:  # the chord would meet this face again at once, so rest on it
            resting_on.append((Limit(normal, surface.dot(normal)), Limit(normal, solid.acceleration.dot(normal))))
        velocity = nearest_allowed(velocity, [limit for limit, _ in resting_on], crawl) or ZERO
        acceleration = nearest_allowed(body.acceleration, [limit for _, limit in resting_on], crawl / dt)
        arc = Arc(position, velocity, acceleration or ZERO)

    position, grounded = arc.at(dt - time), any(body.is_ground(contact.normal) for contact in contacts)
    return Move(position, arc.velocity_at(dt - time), contacts, grounded, [*path, position])
