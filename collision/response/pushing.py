"""Methods that move first, then push the body out of what it overlaps. All of them step over thin walls."""

from ..shapes import Shape
from ..vec import AXES
from .model import Body, Move
from .surroundings import Pushed
from .world import World


def push_both(body: Body, world: World, dt: float) -> Move:
    """Moves on all axes, then backs out on every axis that it moved along.

    It cannot tell which axis caused the overlap. A step along a floor under gravity is backed out upward,
    and also sideways, all the way to the end of the floor.
    """
    box = Pushed(body, world, dt, boxes_only=True)
    step = box.velocity * dt
    box.position += step
    for solid, _ in box.overlapping():
        for axis in range(3):
            if step[axis] != 0:
                _back_out(box, solid, axis, step[axis])
    return Move(box.position, box.velocity, box.contacts, box.grounded)


def push_axes(body: Body, world: World, dt: float) -> Move:
    """Moves and backs out one axis at a time: x, y, z. The axis just moved along must be the one to blame."""
    box = Pushed(body, world, dt, boxes_only=True)
    path = [box.position]
    for axis, distance in enumerate(box.velocity * dt):
        if distance != 0:
            box.position += AXES[axis] * distance
            for solid, _ in box.overlapping():
                _back_out(box, solid, axis, distance)
            path.append(box.position)
    return Move(box.position, box.velocity, box.contacts, box.grounded, path)


def push_shortest(body: Body, world: World, dt: float) -> Move:
    """Leaves each solid by the shortest way.

    Gravity sinks the box into the floor a little each frame. If it has entered the next tile by less than that,
    the shortest way out of that tile is backward, and the box catches on a seam that nobody can see.
    """
    return _leave_by_shortest_way(Pushed(body, world, dt, boxes_only=True), dt)


def sphere_overlap(body: Body, world: World, dt: float) -> Move:
    """Moves, then pushes out of what it overlaps. Once the center is past a surface, out is the far side."""
    return _leave_by_shortest_way(Pushed(body, world, dt, boxes_only=False), dt)


def _leave_by_shortest_way(pushed: Pushed, dt: float) -> Move:
    pushed.position += pushed.velocity * dt
    for solid, found in pushed.overlapping():
        pushed.position -= found.normal * found.gap
        pushed.block(solid, found.normal)
    return Move(pushed.position, pushed.velocity, pushed.contacts, pushed.grounded)


def _back_out(box: Pushed, solid: Shape, axis: int, moved: float) -> None:
    """Put the box flush against the face that it came in by."""
    half, bounds = box.shape.bounds.half[axis], solid.bounds
    box.position = box.position.with_axis(axis, bounds.min[axis] - half if moved > 0 else bounds.max[axis] + half)
    box.block(solid, -AXES[axis] if moved > 0 else AXES[axis])
