"""One move as the referee sees it, with the measurements that every rule needs."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from hitbench.collision import Shape, Sphere, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.impact.records import Impact
from hitbench.collision.impact.time_of_impact import time_of_impact
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.response import Body, Move, Solid, World
from hitbench.collision.response.world import CastHit, Overlap, held_at, slop_for, with_skin
from hitbench.collision.shapes import Round, sin_cos
from hitbench.collision.shapes.base import altered
from hitbench.collision.tolerances import CHARACTER_SLOPE, PARALLEL
from hitbench.collision.vec import AXES, ZERO

from .faults import Allow
from .tolerances import DEEPEST_SKIN, DETOUR, KICK, NARROWEST_TREAD, POINT_RADIUS, SUPPORT, TOLERANCE, WEDGED

_GOLDEN_ANGLE = 137.508  # turning by this never repeats, so it spreads points evenly


@lru_cache(maxsize=16)
def _with_step(allow: Allow, height: float) -> Allow:
    return allow | Allow(step=height, snap=height)


class Attempt:
    def __init__(self, body: Body, move: Move, world: World, dt: float, allow: Allow) -> None:
        if move.gait:
            height, slope = move.gait
            body, allow = altered(body, bounce=0.0, max_slope=slope), _with_step(allow, height)
        self.free_length = (body.velocity.length() + body.acceleration.length() * dt) * dt
        self.blur = allow.precision * max(body.position.largest(), move.position.largest())
        """How far the mover's own arithmetic may be off here."""
        if allow.short or allow.corner:
            allow = replace(allow, skin=allow.skin + allow.short * self.free_length + allow.corner)
        self.body, self.move, self.world, self.dt, self.allow = body, move, world, dt, allow
        self.start, self.end = body.position, move.position
        self.moved = self.end - self.start
        self.noise = slop_for(body, world, dt)
        self.tolerance = max(TOLERANCE * body.size, 4 * POINT_RADIUS * self.noise, allow.rounding, 2 * self.blur)
        self.touch = self.tolerance + allow.skin
        """Nearer than this is touching."""

        self.inset = self.tolerance + min(allow.skin, DEEPEST_SKIN * body.size)
        """Deeper than this is sinking."""
        self.free_arc = Arc(self.start, body.velocity, body.acceleration)
        self.wanted = (body.velocity + body.acceleration * dt) * dt
        """The velocity-first step. The true arc's is as good, and so is anything between the two."""
        self.up = body.up if body.acceleration != ZERO else AXES[1]
        self.rise = self.moved.dot(self.up)

    def level(self, vector: Vec3) -> Vec3:
        return vector - self.up * vector.dot(self.up)

    def in_reach(self, counts: Callable[[Solid], bool] = bool) -> Iterator[Solid]:
        shape, allow = self.body.shape, self.allow
        reach = self.free_length + self.touch + allow.step + allow.snap + allow.nudge
        for solid in filter(counts, self.world.near(shape.bounds.grown(reach))):
            if separation(shape, solid.shape).gap <= reach + (solid.motion.reach(self.dt) if solid.moves else 0.0):
                yield solid

    @cached_property
    def moving(self) -> list[Solid]:
        return list(self.in_reach(lambda solid: solid.moves)) if self.world.moves else []

    @cached_property
    def rides(self) -> list[Vec3]:
        """How far each moving solid that the body starts on would carry it, were it to ride along."""
        under = ((solid, separation(self.body.shape, solid.shape)) for solid in self.moving)
        return [
            solid.motion.offset(self.dt)
            for solid, found in under
            if found.gap <= self.touch and found.normal.dot(self.up) > 0
        ]

    @cached_property
    def nudges(self) -> list[Vec3]:
        """How far the body went astray along each axis, as far as it may have been pushed round corners."""
        if not self.allow.nudge:
            return []
        first, last, found = self.body.shape.bounds, self.body.at(self.end).bounds, []
        boxes = [solid.shape.bounds for solid in self.world.near(first.joined(last).grown(self.touch))]
        for axis, astray in enumerate(self.moved - self.wanted):
            way = AXES[axis] * math.copysign(1.0, astray)
            # A corner is where a solid ends that the body's trailing side has got past.
            before, after = (box.extent(way)[0] for box in (first, last))
            low, high = min(before, before + self.wanted.dot(way)) + self.noise, after + self.touch
            if corners := {end for box in boxes if low < (end := box.extent(way)[1]) <= high}:
                found.append(way * min(abs(astray), self.allow.nudge * len(corners)))
        return found

    @property
    def climb(self) -> float:
        """The most that it may have stepped up."""
        return self.allow.step * (1 + self.level(self.moved).length() // (NARROWEST_TREAD * self.body.size))

    @cached_property
    def drop(self) -> float:
        """The most that it may have snapped down, which is nothing unless that took it to the ground."""
        if not self.allow.snap:
            return 0.0
        is_on_an_edge = self.allow.corner and any(self.around(self.end, self.dt, self.touch))
        return self.allow.snap if is_on_an_edge or self.ahead(self.up * -(self.touch + self.inset)) else 0.0

    @cached_property
    def longest_move(self) -> float:
        """The farthest that the body could honestly have gone, apart from a step, a snap or a nudge."""
        length = self.free_length + self.allow.skin
        travel = sum(solid.motion.reach(self.dt) for solid in self.moving)
        if travel:
            speeds = [self.move.velocity.length(), *(leg.arc.velocity.length() for leg in self.move.legs)]
            length = max(length + KICK * travel, length + max(speeds) * self.dt)
        return length + self.tolerance

    @cached_property
    def has_arrived(self) -> bool:
        """Whether the body went just where it wanted to."""
        return (self.nearest_wanted - self.moved).length() <= self.noise

    @cached_property
    def is_unhindered(self) -> bool:
        """Whether it did so, and may not have stepped over anything to get there."""
        return self.has_arrived and not self.allow.step and not self.allow.nudge

    @property
    def longest_route(self) -> float:
        return DETOUR * (self.longest_move + self.climb + self.allow.snap + self.allow.nudge)

    @cached_property
    def is_curved(self) -> bool:
        return isinstance(self.body.shape, Round) or any(self.in_reach(lambda s: isinstance(s.shape, Round)))

    @property
    def is_point(self) -> bool:
        return self.body.shape.kind == "point"

    def byways(self, count: int) -> Iterator[Vec3]:
        """Places spread through the ball that has start and end as its poles. Only curved surfaces need them."""
        if self.is_curved:
            for i in range(count):
                height, (sin, cos) = (2 * i + 1) / count - 1, sin_cos(i * _GOLDEN_ANGLE)
                ring, radius = math.sqrt(1 - height * height), self.moved.length() / 2 * (1.0, 0.4, 0.7)[i % 3]
                yield (self.start + self.end) / 2 + Vec3(ring * cos, height, ring * sin) * radius

    @cached_property
    def nearest_wanted(self) -> Vec3:
        """Of all the steps that count as wanted, the one nearest to the move that was made."""
        arc = self.free_arc.offset(self.dt)
        between = self.wanted - arc
        if not between.dot(between):
            return arc
        return arc + between * min(1.0, max(0.0, (self.moved - arc).dot(between) / between.dot(between)))

    def around(self, position: Vec3, time: float, within: float) -> Iterator[Overlap]:
        """The solids whose gap from the body, placed there and then, is `within` or less."""
        return self.world.overlapping(self.body.at(position), time, slop=-within)

    def ahead(self, way: Vec3, shape: Shape | None = None) -> CastHit | None:
        """What the body, or another shape, would run into from where the frame ends. Its time is a part of the way."""
        shape = shape or with_skin(self.body.at(self.end), self.noise)
        return self.world.cast(shape, way, slop=self.noise, seen=held_at(self.dt))

    def is_walkable(self, ground: CastHit) -> bool:
        steepest = self.body.max_slope or CHARACTER_SLOPE
        return ground.normal.dot(self.up) >= sin_cos(steepest)[1] + PARALLEL and not ground.solid.moves

    @cached_property
    def ground(self) -> CastHit | None:
        """The still, walkable ground on which the body surely ends."""
        below = self.ahead(self.up * -(self.inset + self.touch), self.thin_body(self.end))
        return below if below and self.is_walkable(below) else None

    @property
    def support_reach(self) -> float:
        return self.free_length + self.tolerance + WEDGED * self.allow.skin + SUPPORT * self.body.size

    @cached_property
    def is_supported(self) -> bool:
        """Whether anything at all may be holding the body up where it ends."""
        shape, down = with_skin(self.body.at(self.end), self.noise), Arc(ZERO, self.up * -self.support_reach)
        shapes = (shape, shape.shrunk(-self.allow.skin)) if self.allow.skin else (shape,)
        hits = (
            hit for each in shapes for hit in self.world.cast_all(each, down, 1.0, 0.0, self.noise, held_at(self.dt))
        )
        if any(hit.normal.dot(self.up) > PARALLEL or hit.solid.moves for hit in hits):
            return True
        # It may have bounced off an edge beside it, or be stuck at the rim of a slot that is just as wide.
        beside = (found.separation for found in self.around(self.end, self.dt, self.touch + self.free_length))
        return any(found.normal.dot(self.up) > (-PARALLEL if found.curved else PARALLEL) for found in beside)

    def thin_body(self, position: Vec3) -> Shape:
        """The body less the inset, so that it fits wherever the real one is not at fault."""
        if self.is_point:
            return Sphere(position, POINT_RADIUS * self.noise)
        return self.body.at(position).shrunk(self.inset)

    def thin_obstacle(self, obstacle: Shape) -> Shape:
        """A point cannot shrink, so the solids do it instead."""
        return obstacle.shrunk(2 * self.tolerance) if self.is_point else obstacle

    def thin_sweep(self, shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
        return time_of_impact(shape, self.thin_obstacle(obstacle), motion, duration, slop)
