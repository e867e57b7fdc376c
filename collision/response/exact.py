"""The method that is right at any speed: follow the true arc to each impact, and spend the rest of the frame.

A frame is cut into legs. During a leg the acceleration is constant, so the path is one arc with an exact time of
impact. A leg ends at an impact, or where the body slides off what held it up. The surfaces being touched are found
as they are needed: a body at rest on a floor first "hits" it at time 0, and from then on is supported by it.

When solids close on a body and leave it no room, it is crushed: still solids hold, and the moving ones pass into it
for the rest of the frame. The move says so in `crushed`. The body is depenetrated once there is room.
"""

import math

from ..impact.arc import Arc
from ..overlap.narrow_phase import contact_at, separation
from ..overlap.records import Contact
from ..tolerances import COLLAPSE, CURVE_TURN, HOVER, JAM, PARALLEL
from ..vec import ZERO, Vec3
from .contact_solver import ContactSolver, Touch
from .depenetration import depenetration
from .model import Body, Leg, Move, Solid
from .world import CastHit, World, earliest, slop_for, with_skin

_LEGS_WITHOUT_IMPACT = 2000  # such as sliding from tile to tile. More than any sane frame has


def exact(body: Body, world: World, dt: float, *, steep_is_wall: bool = False, weightless: bool = False) -> Move:
    """Follows the true arc to each impact with a face, an edge or a corner, and spends the rest of the frame.

    The options are for `character`: no sliding up ground steeper than `max_slope`, and gravity that only says
    which way is up.
    """
    flight = _Flight(body, world, dt, steep_is_wall, ZERO if weightless else body.acceleration)
    for _ in range(body.max_bounces + _LEGS_WITHOUT_IMPACT):
        if flight.time >= dt:
            break
        arc = flight.next_arc()
        resting = [touch for touch in flight.touches if flight.rests_on(touch, arc)]
        duration = flight.time_supported(arc, resting)
        hit = flight.first_hit(arc, duration, resting)
        flight.follow(arc, hit.time if hit else duration, resting)
        if hit:
            flight.strike(hit)
    return flight.move()


class _Flight:
    """A body's progress through one frame."""

    def __init__(self, body: Body, world: World, dt: float, steep_is_wall: bool, gravity: Vec3) -> None:
        self._body, self._world, self._dt = body, world, dt
        self._slop = slop_for(body, world, dt)
        self._solver = ContactSolver(body, dt, self._slop, steep_is_wall)
        self._shape = with_skin(body.shape, self._slop)
        self._offset = depenetration(body, self._shape, world, self._slop)
        self._here = self._shape if self._offset == ZERO else self._shape.moved(self._offset)
        self._velocity, self._gravity = body.velocity, gravity
        self._velocity_at_cap: Vec3 | None = None
        self._impacts = self._impacts_at_once = 0
        self._contacts: list[Contact] = []
        self._legs: list[Leg] = []
        self._crushed = world.moves and any(
            overlap.solid.moves for overlap in world.overlapping(self._here, slop=JAM * body.size)
        )
        self.time = 0.0
        self.touches: list[Touch] = []

    def next_arc(self) -> Arc:
        while (left := self._solver.supported(self._gravity, self._velocity, self.touches, self.time)) is None:
            self._crush()
        return Arc(self._body.position + self._offset, self._velocity, acceleration=left)

    def rests_on(self, touch: Touch, arc: Arc) -> bool:
        return self._solver.rests_on(touch, arc.velocity, arc.acceleration, self.time)

    def time_supported(self, arc: Arc, resting: list[Touch]) -> float:
        """How long the surfaces that the body rests on go on supporting it in the same way."""
        duration = self._dt - self.time
        for touch in resting:
            climbing = self._solver.climbing(arc.velocity, touch, self.time)
            slowing = (touch.solid.acceleration - arc.acceleration).dot(self._body.up)
            if self._body.holds_on(touch.normal) and self._solver.crawl < climbing < slowing * duration:
                duration = climbing / slowing  # there it stops, and stands
            if not self._holds(touch, arc, duration, resting=True):
                duration = self._time_of_release(touch, arc, duration)
        return duration

    def first_hit(self, arc: Arc, duration: float, resting: list[Touch]) -> CastHit | None:
        def seen(solid: Solid) -> Solid | None:
            return None if self._crushed and solid.moves else solid

        def is_new(hit: CastHit) -> bool:
            supports = (touch.normal for touch in resting if touch.solid is hit.solid)
            return all((normal - hit.normal).largest() > PARALLEL for normal in supports)

        hits = self._world.cast_all(self._here, arc, duration, self.time, self._slop, seen)
        return earliest(filter(is_new, hits), self._slop / (arc.reach(self._dt) + self._slop) * self._dt)

    def follow(self, arc: Arc, duration: float, resting: list[Touch]) -> None:
        if duration == 0:
            return
        self.touches = [touch for touch in self.touches if self._holds(touch, arc, duration, touch in resting)]
        if self._impacts_at_once and arc.reach(duration) > self._slop:
            self._impacts_at_once = 0
        self._legs.append(Leg(arc, duration))
        self._offset, self._velocity = self._offset + arc.offset(duration), arc.velocity_at(duration)
        self._here = self._shape.moved(self._offset)
        self.time = self._dt if duration >= self._dt - self.time else self.time + duration

    def strike(self, hit: CastHit) -> None:
        normal, solid = hit.normal, hit.solid
        here, obstacle = self._here, solid.after(self.time).shape
        touch = Touch(solid, normal, separation(here, obstacle).curved)
        self.touches = [*(old for old in self.touches if old.solid is not solid), touch]
        self._contacts.append(contact_at(here, obstacle, normal))

        nearing = -touch.leaving(self._velocity, self.time)
        is_impact = nearing > self._solver.crawl
        self._impacts += is_impact
        self._impacts_at_once += is_impact
        bounces = self._impacts_at_once <= COLLAPSE and self._velocity_at_cap is None
        restitution = self._body.bounce if bounces else 0.0
        while (velocity := self._solver.after_impact(self._velocity, self.touches, self.time, restitution)) is None:
            self._crush()
        self._velocity = velocity

        settles = nearing * nearing <= 4 * self._slop * self._gravity.length()  # from no higher than the slop
        if self._impacts >= self._body.max_bounces and is_impact and not settles and self._velocity_at_cap is None:
            # Give up the rest of the frame, never the collision: wait here, though moving solids still push.
            self._velocity_at_cap, self._velocity, self._gravity, self.touches = velocity, ZERO, ZERO, []

    def move(self) -> Move:
        position = self._body.position + self._offset
        velocity = self._velocity if self._velocity_at_cap is None else self._velocity_at_cap
        grounded = any(self._body.is_ground(touch.normal) for touch in self.touches)
        path = [*(leg.arc.start for leg in self._legs), position]
        return Move(position, velocity, self._contacts, grounded, path, self._legs, self._crushed)

    def _crush(self) -> None:
        self._crushed, self._velocity = True, ZERO
        self.touches = [touch for touch in self.touches if not touch.solid.moves]

    def _holds(self, touch: Touch, arc: Arc, duration: float, resting: bool) -> bool:
        """Whether a touch still describes the body and the solid after following the arc."""
        there = self._shape.moved(self._offset + arc.offset(duration))
        found = separation(there, touch.solid.after(self.time + duration).shape)
        if not touch.curved:
            return found.gap <= 2 * self._slop and not found.curved
        widest = HOVER * self._body.size if resting else 0.0
        return found.gap <= widest + 2 * self._slop and found.normal.dot(touch.normal) >= math.cos(CURVE_TURN)

    def _time_of_release(self, touch: Touch, arc: Arc, duration: float) -> float:
        """Halve the time between holding and not, until the two places are within the slop."""
        now = touch.solid.after(self.time)
        top_speed = (arc.velocity - now.velocity).length() + (arc.acceleration - now.acceleration).length() * duration
        holding, released = 0.0, duration
        while (released - holding) * top_speed > self._slop:
            middle = (holding + released) / 2
            if middle in (holding, released):
                break
            if self._holds(touch, arc, middle, resting=True):
                holding = middle
            else:
                released = middle
        return released
