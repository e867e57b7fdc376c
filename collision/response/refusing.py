"""Methods that never correct a position: they take a step whole, or refuse it."""

from ..overlap.queries import separation
from ..vec import AXES, ZERO
from .model import Body, Move
from .surroundings import Pushed, contact_at
from .world import World


def none(body: Body, world: World, dt: float) -> Move:
    """Only detects. The body sinks into whatever it meets."""
    box = Pushed(body, world, dt, boxes_only=False)
    box.position += box.velocity * dt
    return Move(box.position, box.velocity, [contact_at(box.shape, solid) for solid, _ in box.overlapping()])


def stop(body: Body, world: World, dt: float) -> Move:
    """Does not move if the move would end in a solid.

    The whole step is lost: the part that was free (a gap), and the part along the wall (sticking).
    Only the end is tested, so a long enough step clears the wall.
    """
    box = Pushed(body, world, dt, boxes_only=True)
    box.position += box.velocity * dt
    for solid, _ in box.overlapping():
        box.block(solid, separation(body.shape, solid).normal)
    if box.contacts:
        return Move(body.position, ZERO, box.contacts, box.grounded)
    return Move(box.position, box.velocity)


def drop_axis(body: Body, world: World, dt: float) -> Move:
    """Tries x, y and z in turn, and drops the ones that would end in a solid. It slides, but still leaves a gap."""
    box = Pushed(body, world, dt, boxes_only=True)
    path = [box.position]
    for axis, speed in zip(AXES, box.velocity, strict=True):
        if speed != 0:
            box.position += axis * (speed * dt)
            for solid, _ in box.overlapping():
                box.block(solid, -axis if speed > 0 else axis)
                box.position = path[-1]
                break
            path.append(box.position)
    return Move(box.position, box.velocity, box.contacts, box.grounded, path)
