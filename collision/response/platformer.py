"""Two methods as first platformers have them. Each single move is all but right, and the faults take many frames."""

import math
from dataclasses import replace

from ..shapes import Aabb
from ..vec import ZERO, Vec3
from .model import Body, Move, is_grounded
from .pushing import push_axes
from .world import World, as_box

_CLEARANCE = 0.0045  # of the body's size: too little to see


def truncate(body: Body, world: World, dt: float) -> Move:
    """Keeps its corner on whole pixels by cutting the fraction off, as pygame's Rect does.

    Right of the origin, a step of 1.6 gains 1 going right and 2 going left. The cure is to keep what was cut off, and
    add it to the next step. A body of a few units counts as 16 pixels wide.
    """
    pixel, corner = 1.0 if body.size >= 4 else body.size / 16, body.shape.bounds.min
    velocity = body.velocity + body.acceleration * dt
    goal = Vec3(*(math.trunc(round(part / pixel, 9)) * pixel for part in corner + velocity * dt))
    move = push_axes(replace(body, velocity=(goal - corner) / dt, acceleration=ZERO), world, dt)
    for contact in move.contacts:
        velocity -= contact.normal * min(0.0, velocity.dot(contact.normal))
    return replace(move, velocity=velocity, grounded=is_grounded(body, move.contacts))


def naive_platformer(body: Body, world: World, dt: float) -> Move:
    """`push_axes` with three slips, each of which is marked. Up is y."""
    move, rising = push_axes(body, world, dt), body.velocity.y + body.acceleration.y * dt
    if rising > 0:  # 1. Only a landing ends a jump, so the body hangs under a ceiling
        return replace(move, velocity=move.velocity.with_axis(1, rising))
    if move.grounded:  # 2. Set just clear of the floor, it may not reach it in the next frame, and the flag flickers
        return replace(move, position=move.position + Vec3(0.0, _CLEARANCE * body.size, 0.0))
    if rising < 0 and _has_ground_within(body, world, body.size) and not _has_ground_within(body, world, 0.0):
        # 3. Coyote time should allow a late jump. Here it puts off the fall, and the body walks on air
        height = body.position.y + body.velocity.y * dt
        return Move(move.position.with_axis(1, height), move.velocity.with_axis(1, 0.0), move.contacts, True)
    return move


def _has_ground_within(body: Body, world: World, beside: float) -> bool:
    box, depth = body.shape.bounds, 2 * _CLEARANCE * body.size
    feet = Aabb.of(box.min - Vec3(beside, depth, 0.0), box.max.with_axis(1, box.min.y) + Vec3(beside, 0.0, 0.0))
    return any(found.obstacle.bounds.max.y <= box.min.y + depth for found in world.overlapping(feet, seen=as_box))
