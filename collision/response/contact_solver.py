"""What a body's contact constraints do to its velocity and its acceleration. There is restitution, but no friction."""

from collections.abc import Sequence
from typing import NamedTuple

from ..tolerances import REST_FLIGHT, SLACK
from ..vec import ZERO, Vec3
from .clip_planes import ClipPlane, clip_unless_crushed
from .model import Body, Solid


class Touch(NamedTuple):
    """A contact that lasts."""

    solid: Solid
    """As it was at the frame's start."""
    normal: Vec3
    curved: bool

    def surface_velocity(self, time: float) -> Vec3:
        return self.solid.motion.velocity_at(time) if self.solid.moves else ZERO

    def leaving(self, velocity: Vec3, time: float) -> float:
        """How fast a body moves off the surface."""
        return (velocity - self.surface_velocity(time)).dot(self.normal)


class ContactSolver(NamedTuple):
    """The rules of contact for one body in one frame."""

    body: Body
    dt: float
    slop: float
    steep_is_wall: bool

    @property
    def crawl(self) -> float:
        """A speed too small to use up the slop within the frame."""
        return SLACK * self.slop / self.dt

    def after_impact(self, velocity: Vec3, touches: Sequence[Touch], time: float, restitution: float) -> Vec3 | None:
        """The velocity once the last of the touches has been hit. None if the body is crushed."""
        if not touches:
            return velocity
        hit = touches[-1]
        nearing = -hit.leaving(velocity, time)
        pressing = (hit.solid.acceleration - self.body.acceleration).dot(hit.normal)
        if 2 * restitution * nearing <= max(2 * self.crawl, pressing * REST_FLIGHT * self.dt):
            restitution = 0.0

        planes = [ClipPlane(touch.normal, touch.surface_velocity(time).dot(touch.normal)) for touch in touches]
        for touch in touches if self.steep_is_wall else ():
            if wall := self.body.wall_of(touch.normal):
                planes.append(ClipPlane(wall, touch.surface_velocity(time).dot(wall)))
        if restitution == 0 and self.body.holds_on(hit.normal):
            velocity = self._without_falling(velocity, hit.surface_velocity(time), hit.normal)
        stopped = clip_unless_crushed(velocity, planes, self.crawl)
        if stopped is None or restitution == 0:
            return stopped
        # Giving back a part of what was taken away can never add energy, however many surfaces took it.
        return clip_unless_crushed(stopped + (stopped - velocity) * restitution, planes, self.crawl)

    def supported(self, acceleration: Vec3, velocity: Vec3, touches: Sequence[Touch], time: float) -> Vec3 | None:
        """The acceleration that is left over. None if the body is crushed."""
        if not touches:
            return acceleration
        planes = []
        for touch in touches:
            if abs(touch.leaving(velocity, time)) <= self.crawl:
                planes.append(ClipPlane(touch.normal, touch.solid.acceleration.dot(touch.normal)))
                # Holding the body up while it climbs would lift it for free.
                if self.body.holds_on(touch.normal) and self.climbing(velocity, touch, time) <= self.crawl:
                    acceleration = self._without_falling(acceleration, touch.solid.acceleration, touch.normal)
        return clip_unless_crushed(acceleration, planes, self.crawl / self.dt)

    def rests_on(self, touch: Touch, velocity: Vec3, acceleration: Vec3, time: float) -> bool:
        lifting = (acceleration - touch.solid.acceleration).dot(touch.normal)
        return abs(touch.leaving(velocity, time)) <= self.crawl and lifting <= self.crawl / self.dt

    def climbing(self, velocity: Vec3, touch: Touch, time: float) -> float:
        return (velocity - touch.surface_velocity(time)).dot(self.body.up)

    def _without_falling(self, motion: Vec3, ground: Vec3, normal: Vec3) -> Vec3:
        """Ground that a body can stand on stops its fall, instead of turning it downhill."""
        up, relative = self.body.up, motion - ground
        if normal.dot(up) <= 0:
            return motion
        return motion + up * max(0.0, min(-relative.dot(up), -relative.dot(normal) / normal.dot(up)))
