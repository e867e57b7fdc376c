"""Methods that never correct a position: they take a step whole, or refuse it.

Each steps by semi-implicit Euler, velocity first and then position, and tests only where the step ends. For two boxes
that test is `overlap/aabb_aabb.py`.
"""

from ..overlap.narrow_phase import contact_at, separation
from ..vec import AXES, ZERO
from .model import Body, Move, is_grounded
from .world import World, as_box, slop_for


def none(body: Body, world: World, dt: float) -> Move:
    """Only detects. The body sinks into whatever it meets."""
    velocity = body.velocity + body.acceleration * dt
    position = body.position + velocity * dt
    overlaps = world.overlapping(body.at(position), dt, slop=slop_for(body, world, dt))
    return Move(position, velocity, [contact_at(body.at(position), overlap.obstacle) for overlap in overlaps])


def stop(body: Body, world: World, dt: float) -> Move:
    """Does not move if the move would end in a solid.

    The whole step is lost: the part that was free (a gap), and the part along the wall (sticking).
    Only the end is tested, so a long enough step clears the wall.
    """
    velocity = body.velocity + body.acceleration * dt
    position = body.position + velocity * dt
    box = body.at(position)
    walls = [overlap.obstacle for overlap in world.overlapping(box, dt, slop=slop_for(body, world, dt), seen=as_box)]
    if not walls:
        return Move(position, velocity)
    contacts = [contact_at(box, wall, separation(body.shape, wall).normal) for wall in walls]
    return Move(body.position, ZERO, contacts, is_grounded(body, contacts))


def drop_axis(body: Body, world: World, dt: float) -> Move:
    """Tries x, y and z in turn, and drops the ones that would end in a solid. It slides, but still leaves a gap."""
    velocity, slop = body.velocity + body.acceleration * dt, slop_for(body, world, dt)
    path, contacts = [body.position], []
    for axis, speed in zip(AXES, velocity, strict=True):
        if speed != 0:
            position = path[-1] + axis * (speed * dt)
            if overlap := next(world.overlapping(body.at(position), dt, slop=slop, seen=as_box), None):
                contacts.append(contact_at(body.at(position), overlap.obstacle, -axis if speed > 0 else axis))
                position, velocity = path[-1], velocity - axis * speed
            path.append(position)
    return Move(path[-1], velocity, contacts, is_grounded(body, contacts), path)
