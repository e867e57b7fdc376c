"""The swept sphere of the source log, with its slips repaired and its gaps left in."""

from ..impact.arc import Arc
from ..overlap.narrow_phase import contact_at, separation
from ..tolerances import REST_FLIGHT, SLACK
from ..vec import ZERO
from .clip_planes import ClipPlane, clip
from .model import Body, Move, Solid, is_grounded
from .world import World, earliest, slop_for


def swept_faces(body: Body, world: World, dt: float) -> Move:
    """Sweeps a sphere against faces only, and finds the time of a hit along the chord of the arc.

    It sinks into edges and corners, which the log left as a to-do. After `max_bounces` hits it spends the rest of
    the frame unchecked, and so passes through, as the log warns.
    """
    slop = slop_for(body, world, dt)
    crawl = SLACK * slop / dt
    arc, time = Arc(body.position, body.velocity, body.acceleration), 0.0
    contacts, path, velocity_planes, acceleration_planes = [], [body.position], [], []

    def along_its_chord(solid: Solid) -> Solid:
        """Like the sphere, it takes the rest of the frame as one straight step."""
        now = solid.after(time)
        return Solid(now.shape, now.motion.offset(dt - time))

    for _ in range(body.max_bounces):
        left, sphere = dt - time, body.at(arc.start)
        chord = arc.offset(left)
        faces = (
            hit._replace(time=hit.time * left)
            for hit in world.cast_all(sphere, Arc(ZERO, chord), 1.0, 0.0, slop, along_its_chord)
            if hit.feature == "face" and separation(sphere, hit.seen.shape).gap >= -2 * slop
        )
        if (first := earliest(faces, 0.0)) is None:
            break

        wait, normal, solid = first.time, first.normal, first.solid.after(time)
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
            velocity_planes.append(ClipPlane(normal, surface.dot(normal)))
            acceleration_planes.append(ClipPlane(normal, solid.acceleration.dot(normal)))
        velocity = clip(velocity, velocity_planes, crawl) or ZERO
        acceleration = clip(body.acceleration, acceleration_planes, crawl / dt)
        arc = Arc(position, velocity, acceleration or ZERO)

    position = arc.at(dt - time)
    return Move(position, arc.velocity_at(dt - time), contacts, is_grounded(body, contacts), [*path, position])
