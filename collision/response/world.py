"""The solids that a body moves among, and the two questions that methods ask of them: `overlapping` and `cast`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, NamedTuple

from ..impact.arc import Arc
from ..impact.early_out import clearly_apart
from ..impact.time_of_impact import Sweep, time_of_impact
from ..overlap.aabb_aabb import aabbs_overlap
from ..overlap.narrow_phase import separation
from ..overlap.records import Feature, Separation
from ..shapes import Aabb, Box, Shape, Sphere, as_shape
from ..tolerances import POINT_SKIN, SLOP, SLOP_ROUNDING
from ..vec import ZERO, Vec3, VecLike, as_size, as_vec
from .model import Body, Solid
from .nearby import Nearby

if TYPE_CHECKING:
    from ..broadphase.pairs import Floats

Seen = Callable[[Solid], Solid | None]
"""How a query sees a solid: as it is, as something simpler, or not at all."""


def as_it_is(solid: Solid) -> Solid:
    return solid


def as_box(solid: Solid) -> Solid:
    """For the methods that know only axis-aligned boxes."""
    return solid if isinstance(solid.shape, Aabb) else replace(solid, shape=solid.shape.bounds)


def held_at(time: float) -> Seen:
    """Standing still where it is at a time in the frame, for a move that takes no time."""
    return lambda solid: Solid(solid.after(time).shape) if solid.moves else solid


class Overlap(NamedTuple):
    solid: Solid
    obstacle: Shape
    """The solid's shape, as it was seen."""
    separation: Separation
    number: int
    """The solid's place in the scene's order."""

    @property
    def depth(self) -> float:
        return -self.separation.gap

    @property
    def normal(self) -> Vec3:
        return self.separation.normal


class CastHit(NamedTuple):
    time: float
    normal: Vec3
    feature: Feature
    solid: Solid
    seen: Solid
    """The solid as it was seen when the cast began."""


class World:
    """Solids during one frame of length `dt`. Still solids are indexed once, so far ones cost a frame nothing."""

    def __init__(self, solids: Iterable[Solid | Shape], dt: float = 0.0, broadphase: str = "auto") -> None:
        self._first: Sequence[Solid] = [solid if isinstance(solid, Solid) else Solid(solid) for solid in solids]
        self._moving = {index: solid for index, solid in enumerate(self._first) if solid.moves}
        self._still = Nearby.among(self._first, broadphase)
        self._dt = as_size(dt, "dt")
        self._visitor: Body | None = None

    @staticmethod
    def of_many(solids: Sequence[Solid], low: Floats, high: Floats, broadphase: str = "auto") -> World:
        """Still solids with their bounds as arrays. `solids` may make each one only when it is asked for."""
        world = World(())
        world._first, world._still = solids, Nearby.indexed(solids, low, high, broadphase)
        return world

    def during(self, time: float, dt: float) -> World:
        """The same world in the frame that begins `time` after this one's first."""
        return self._with({index: self._first[index].after(time) for index in self._moving}, dt, None)

    def later(self, time: float, dt: float) -> World:
        """The same world in a frame that begins `time` after this one."""
        return self._with({index: solid.after(time) for index, solid in self._moving.items()}, dt, self._visitor)

    def ended(self) -> World:
        """The world at the instant that its frame ends."""
        return self.later(self._dt, 0.0)

    def as_met_by(self, body: Body) -> World:
        """Without the one-way solids that the body does not come down on in this frame."""
        return self._with(self._moving, self._dt, body)

    def with_moved(self, solids: Mapping[int, Solid]) -> World:
        """With other solids in the places of some numbers. The rest are not indexed again."""
        return self._with({**self._moving, **solids}, self._dt, self._visitor)

    @property
    def first(self) -> Sequence[Solid]:
        """The solids as they were given: one object for all the frames of a world."""
        return self._first

    @property
    def moving(self) -> Mapping[int, Solid]:
        """By number, those that may have left that place, as they are when this frame begins."""
        return self._moving

    @property
    def count(self) -> int:
        return len(self._first)

    @property
    def moves(self) -> bool:
        return bool(self._moving)

    @property
    def solids(self) -> list[Solid]:
        return [self._moving.get(index, solid) for index, solid in enumerate(self._first)]

    @property
    def largest(self) -> float:
        """No coordinate of a solid is larger than this."""
        return math.inf if self._moving else self._still.largest

    def near(self, bounds: Aabb) -> list[Solid]:
        """The solids that may meet the bounds at some time in the frame, in the scene's order."""
        return [solid for _, solid in self.numbered_near(bounds)]

    def numbered_near(self, bounds: Aabb) -> list[tuple[int, Solid]]:
        """The same, each with its place in the scene's order."""
        found = self._still.find(bounds)
        if self._moving:
            moving = (each for each in self._moving.items() if aabbs_overlap(bounds, each[1].bounds_over(self._dt)))
            found = sorted([*found, *moving], key=itemgetter(0))
        visitor = self._visitor
        if not (visitor and found):
            return found
        return [each for each in found if not each[1].one_way or each[1].stops(visitor)]

    def overlapping(
        self, shape: Shape, time: float = 0.0, *, slop: float | None = None, seen: Seen = as_it_is, first: int = 0
    ) -> Iterator[Overlap]:
        """The solids, from number `first` on, that a shape is at least `slop` deep in at a time in the frame."""
        shape, time = as_shape(shape, "shape"), as_size(time, "time")
        slop = slop_for(Body(shape, shape.center), self, 0.0) if slop is None else slop
        bounds = shape.bounds  # where the shape is `slop` deep, so are its bounds. Half of that is room for rounding
        for number, solid in self.numbered_near(bounds.grown(-slop if slop < 0 else -slop / 2)):
            if number >= first and (view := seen(solid)):
                obstacle = view.after(time).shape
                if clearly_apart(shape, obstacle, SLOP_ROUNDING * bounds.largest() - slop):
                    continue
                if (found := separation(shape, obstacle)).gap <= -slop:
                    yield Overlap(solid, obstacle, found, number)

    def cast(
        self,
        shape: Shape,
        velocity: VecLike,
        duration: float = 1.0,
        time: float = 0.0,
        *,
        acceleration: VecLike = ZERO,
        slop: float | None = None,
        seen: Seen = as_it_is,
        sweep: Sweep = time_of_impact,
    ) -> CastHit | None:
        """The first solid that a shape runs into within `duration`, if it sets out at a time in the frame."""
        shape, duration, time = as_shape(shape, "shape"), as_size(duration, "duration"), as_size(time, "time")
        path = Arc(ZERO, as_vec(velocity, "velocity"), as_vec(acceleration, "acceleration"))
        if slop is None:
            slop = slop_for(Body(shape, shape.center, path.velocity, path.acceleration), self, duration)
        hits = self.cast_all(shape, path, duration, time, slop, seen, sweep)
        return earliest(hits, slop / (path.reach(duration) + slop) * duration if slop else 0.0)

    def cast_all(
        self,
        shape: Shape,
        path: Arc,
        duration: float,
        time: float,
        slop: float,
        seen: Seen = as_it_is,
        sweep: Sweep = time_of_impact,
    ) -> Iterator[CastHit]:
        """The loop under `cast`: every solid on the path, in the scene's order. The path's `start` is not used."""
        # To `time_of_impact`, a graze is no hit. That rules out the floor under a sliding body before any sweep.
        may_graze = sweep is time_of_impact and not self._moving and _is_thick(shape, slop)
        for solid in self.near(shape.bounds.swept(path.offsets(duration), -slop / 2 if may_graze else slop)):
            if view := seen(solid):
                now = view.after(time)
                if impact := sweep(shape, now.shape, path.seen_from(now.motion) if now.moves else path, duration, slop):
                    yield CastHit(*impact, solid, now)

    def _with(self, moving: dict[int, Solid], dt: float, visitor: Body | None) -> World:
        other = object.__new__(World)
        other._first, other._still, other._moving = self._first, self._still, moving
        other._dt, other._visitor = dt, visitor
        return other


def _is_thick(shape: Shape, slop: float) -> bool:
    """A shape with no thickness cannot get deep into anything, so for it a touch may count."""
    return (min(shape.half) if isinstance(shape, Box) else shape.margin) > slop


def earliest(hits: Iterable[CastHit], instant: float) -> CastHit | None:
    """Of hits within an instant of each other, a face goes before an edge.

    Landing on a seam meets one tile's face and the next tile's edge together. Once the face has been dealt with,
    the edge is only grazed; taken first, it would be a wall.
    """
    in_order = []
    for hit in hits:
        if hit.time == 0 and hit.feature == "face":  # nothing can go before it, so the rest need no sweep
            return hit
        in_order.append(hit)
    if len(in_order) < 2:
        return in_order[0] if in_order else None
    in_order.sort(key=attrgetter("time"))
    first = in_order[0]
    faces = (hit for hit in in_order if hit.feature == "face" and hit.time <= first.time + instant)
    return next(faces, first)._replace(time=first.time)


def slop_for(body: Body, world: World, dt: float) -> float:
    """The overlap that counts as touching in this frame."""
    slop, bounds = SLOP * body.size, body.shape.bounds
    way = (body.velocity.length() + body.acceleration.length() * dt) * dt
    if SLOP_ROUNDING * max(bounds.largest() + way, world.largest) <= slop:  # nothing is so far out as to need more
        return slop
    reach = bounds.grown(way)
    scale = max([reach.largest(), *(solid.bounds_over(dt).largest() for solid in world.near(reach))])
    return max(slop, SLOP_ROUNDING * scale)


def with_skin(shape: Shape, slop: float) -> Shape:
    """A point becomes a tiny sphere. Other shapes have thickness enough."""
    if isinstance(shape, Sphere) and shape.radius < POINT_SKIN * slop:
        return Sphere(shape.center, POINT_SKIN * slop)
    return shape


def bounds_along(shape: Shape, way: Vec3) -> Aabb:
    return shape.bounds.swept(Aabb.of(ZERO, way))
