"""Methods that move first, then push the body out of what it overlaps. All of them step over thin walls."""

from collections.abc import Iterator, Sequence

from ..overlap.narrow_phase import contact_at
from ..overlap.records import Contact
from ..shapes import Shape
from ..vec import AXES, Vec3
from .model import Body, Move, is_grounded
from .world import Overlap, Seen, World, as_box, as_it_is, slop_for


class _DiscreteStep:
    """A body during a step that is tested only where it ends, against the solids where they end the frame."""

    def __init__(self, body: Body, world: World, dt: float, seen: Seen) -> None:
        self._body, self._world, self._dt, self._seen = body, world, dt, seen
        self._slop = slop_for(body, world, dt)
        self._contacts: list[Contact] = []
        self.position = body.position
        self.velocity = body.velocity + body.acceleration * dt  # semi-implicit Euler: velocity first, then position

    @property
    def shape(self) -> Shape:
        return self._body.at(self.position)

    def overlapping(self) -> Iterator[Overlap]:
        """Each solid that the body is in, in the scene's order. It asks anew after each, since a push moves it."""
        first = 0
        while overlap := next(
            self._world.overlapping(self.shape, self._dt, slop=self._slop, seen=self._seen, first=first), None
        ):
            yield overlap
            first = overlap.number + 1

    def block(self, obstacle: Shape, normal: Vec3) -> None:
        """Note a contact, and drop the part of the velocity that runs into it."""
        self._contacts.append(contact_at(self.shape, obstacle, normal))
        self.velocity -= normal * min(0.0, self.velocity.dot(normal))

    def move(self, path: Sequence[Vec3] = ()) -> Move:
        return Move(self.position, self.velocity, self._contacts, is_grounded(self._body, self._contacts), path)


def push_both(body: Body, world: World, dt: float) -> Move:
    """Moves on all axes, then backs out on every axis that it moved along.

    It cannot tell which axis caused the overlap. A step along a floor under gravity is backed out upward,
    and also sideways, all the way to the end of the floor.
    """
    box = _DiscreteStep(body, world, dt, as_box)
    step = box.velocity * dt
    box.position += step
    for overlap in box.overlapping():
        for axis in range(3):
            if step[axis] != 0:
                _back_out(box, overlap.obstacle, axis, step[axis])
    return box.move()


def push_axes(body: Body, world: World, dt: float) -> Move:
    """Moves and backs out one axis at a time: x, y, z. The axis just moved along must be the one to blame."""
    box = _DiscreteStep(body, world, dt, as_box)
    path = [box.position]
    for axis, distance in enumerate(box.velocity * dt):
        if distance != 0:
            box.position += AXES[axis] * distance
            for overlap in box.overlapping():
                _back_out(box, overlap.obstacle, axis, distance)
            path.append(box.position)
    return box.move(path)


def push_shortest(body: Body, world: World, dt: float) -> Move:
    """Leaves each solid by the minimum translation vector: the shortest move that parts them.

    Gravity sinks the box into the floor a little each frame. If it has entered the next tile by less than that,
    the shortest move out of that tile is backward, and the box catches on a seam that nobody can see.
    """
    return _depenetrate(_DiscreteStep(body, world, dt, as_box), dt)


def sphere_overlap(body: Body, world: World, dt: float) -> Move:
    """Moves, then pushes out of what it overlaps. Once the center is past a surface, out is the far side."""
    return _depenetrate(_DiscreteStep(body, world, dt, as_it_is), dt)


def _depenetrate(step: _DiscreteStep, dt: float) -> Move:
    step.position += step.velocity * dt
    for overlap in step.overlapping():
        step.position += overlap.normal * overlap.depth
        step.block(overlap.obstacle, overlap.normal)
    return step.move()


def _back_out(box: _DiscreteStep, solid: Shape, axis: int, moved: float) -> None:
    """Put the box flush against the face that it came in by."""
    half, bounds = box.shape.bounds.half[axis], solid.bounds
    box.position = box.position.with_axis(axis, bounds.min[axis] - half if moved > 0 else bounds.max[axis] + half)
    box.block(solid, -AXES[axis] if moved > 0 else AXES[axis])
