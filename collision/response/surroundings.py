"""What every method asks of the world: how much overlap is only rounding, and what the body is in."""

from collections.abc import Iterator
from dataclasses import replace

from ..overlap.queries import meeting_point, separation
from ..overlap.records import Contact, Separation
from ..shapes import Aabb, Shape, Sphere
from ..tolerances import POINT_SKIN, SLOP, SLOP_ROUNDING
from ..vec import ZERO, Vec3
from .model import Body, Solid
from .world import World


def slop_for(body: Body, world: World, dt: float) -> float:
    """The overlap that counts as touching in this frame."""
    reach = body.shape.bounds.grown((body.velocity.length() + body.acceleration.length() * dt) * dt)
    scale = max([reach.largest(), *(solid.bounds_over(dt).largest() for solid in world.near(reach))])
    return max(SLOP * body.size, SLOP_ROUNDING * scale)


def bounds_along(shape: Shape, way: Vec3) -> Aabb:
    return shape.bounds.swept(Aabb.of(ZERO, way))


def with_skin(shape: Shape, slop: float) -> Shape:
    """A point becomes a tiny sphere. Other shapes have thickness enough."""
    if isinstance(shape, Sphere) and shape.radius < POINT_SKIN * slop:
        return Sphere(shape.center, POINT_SKIN * slop)
    return shape


def as_box(solid: Solid) -> Solid:
    """A solid as a method that knows only axis-aligned boxes sees it."""
    return solid if isinstance(solid.shape, Aabb) else replace(solid, shape=solid.shape.bounds)


def contact_at(shape: Shape, obstacle: Shape, normal: Vec3 | None = None) -> Contact:
    """The contact between shapes that overlap or have just been parted."""
    found = separation(shape, obstacle)
    return Contact(max(0.0, -found.gap), normal or found.normal, meeting_point(shape, obstacle, found))


class Pushed:
    """A body that is moved first and pushed back out afterward. It sees solids where they end the frame."""

    def __init__(self, body: Body, world: World, dt: float, boxes_only: bool) -> None:
        self._body, self._world, self._dt, self._boxes_only = body, world, dt, boxes_only
        self._slop = slop_for(body, world, dt)
        self.position = body.position
        self.velocity = body.velocity + body.acceleration * dt  # velocity first, then position
        self.contacts: list[Contact] = []

    @property
    def shape(self) -> Shape:
        return self._body.at(self.position)

    @property
    def grounded(self) -> bool:
        return any(self._body.is_ground(contact.normal) for contact in self.contacts)

    def overlapping(self) -> Iterator[tuple[Shape, Separation]]:
        """Each solid that the body is in, in the scene's order, allowing for the pushes made along the way."""
        done = -1
        while True:
            shape = self.shape
            for number, solid in self._world.numbered_near(shape.bounds):
                if number > done:
                    obstacle = (as_box(solid) if self._boxes_only else solid).after(self._dt).shape
                    if (found := separation(shape, obstacle)).gap < -self._slop:
                        done = number
                        yield obstacle, found
                        break
            else:
                return

    def block(self, obstacle: Shape, normal: Vec3) -> None:
        """Note a contact, and drop the part of the velocity that runs into it."""
        self.contacts.append(contact_at(self.shape, obstacle, normal))
        self.velocity -= normal * min(0.0, self.velocity.dot(normal))
