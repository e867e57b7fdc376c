"""Is there any honest way from where the body started to where it ended?"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from hitbench.collision import Shape, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.response import Leg
from hitbench.collision.response.collide_and_slide import collide_and_slide
from hitbench.collision.response.exact import exact
from hitbench.collision.response.world import with_skin
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import ZERO

from .attempt import Attempt
from .maze import Maze

_SMALL_STEPS = 12
_SLIDES = 5

Route = Sequence[Leg]


class Routes:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt

    def any_is_clear(self) -> bool:
        attempt = self._attempt
        if self.reported is not None:
            return True
        if self._found_among_still_solids() and self._found_past_moving_solids():
            return True
        return any(
            self._is_clear(route) for route in self._natural_detours() if _length(route) <= attempt.longest_route
        )

    def _natural_detours(self) -> Iterator[Route]:
        """Over a wall, round a bend or off a bounce: follow physics as far as it goes, then head for the end."""
        attempt = self._attempt
        routes: list[Route] = [[Leg(attempt.free_arc, attempt.dt)]]
        if not attempt.is_unhindered or attempt.body.bounce > 0:
            routes += [route[:count] for route in self.natural for count in range(len(route), 0, -1)]
        for route in routes:
            there, left = route[-1].arc.at(route[-1].duration), attempt.dt - sum(leg.duration for leg in route)
            yield [*route, *_through([there, attempt.end], max(left, attempt.dt * PARALLEL))]

    @cached_property
    def reported(self) -> Route | None:
        """The route that the method says it took, if that is true to its ends, clear, and never doubles back."""
        attempt, move = self._attempt, self._attempt.move
        route = move.legs or _through(move.path, attempt.dt)
        if not route:
            return None
        ends = [attempt.start, *(leg.arc.at(leg.duration) for leg in route)]
        starts = [*(leg.arc.start for leg in route), attempt.end]
        joined = all((start - end).length() <= attempt.tolerance for start, end in zip(starts, ends, strict=True))
        return route if joined and not self._doubles_back(route) and self._is_clear(route) else None

    @cached_property
    def natural(self) -> list[Route]:
        """Where sliding would have led: in one step, along the true arc, in two passes, and in small steps."""
        body, world, dt = self._attempt.body, self._attempt.world, self._attempt.dt
        small, here = list[Leg](), replace(body, velocity=self._attempt.wanted / dt, acceleration=ZERO)
        for step in range(_SMALL_STEPS):
            move = collide_and_slide(here, world.later(step * dt / _SMALL_STEPS, dt / _SMALL_STEPS), dt / _SMALL_STEPS)
            small += move.legs
            here = replace(here, shape=body.at(move.position), position=move.position)
        return [collide_and_slide(body, world, dt).legs, exact(body, world, dt).legs, self._two_passes(), small]

    def _two_passes(self) -> Route:
        """One for the input, and one for gravity. Each slides what is left of it along whatever it meets next."""
        attempt, path = self._attempt, [self._attempt.start]
        across = attempt.level(attempt.wanted)
        for way in (across, attempt.wanted - across):
            for _ in range(_SLIDES):
                hit = attempt.ahead(way, with_skin(attempt.body.at(path[-1]), attempt.noise))
                path.append(path[-1] + way * (hit.time if hit else 1.0))
                if not hit:
                    break
                way = (way - hit.normal * way.dot(hit.normal)) * (1 - hit.time)
        return _through(path, attempt.dt)

    def _doubles_back(self, route: Route) -> bool:
        """Going to the wall and coming back would excuse any gap."""
        body = self._attempt.body
        if body.bounce > 0 or self._attempt.moving:
            return False
        real = [leg for leg in route if leg.arc.reach(leg.duration) > self._attempt.tolerance]
        return any(
            before.arc.velocity_at(before.duration).normalized().dot(after.arc.velocity) * after.duration
            < -self._attempt.tolerance
            and after.arc.velocity.dot(body.acceleration) <= 0
            for before, after in itertools.pairwise(real)
        )

    def _is_clear(self, route: Route) -> bool:
        attempt, time = self._attempt, 0.0
        for arc, duration in route:
            shape = attempt.thin_body(arc.start)
            if any(attempt.world.cast_all(shape, arc, duration, time, attempt.noise, sweep=attempt.thin_sweep)):
                return False
            time += duration
        return True

    def _found_among_still_solids(self) -> bool:
        attempt = self._attempt
        nearby = attempt.world.near(attempt.body.shape.bounds.grown(attempt.longest_route))
        maze = self._maze([solid.shape for solid in nearby if not solid.moves])
        if attempt.is_unhindered:
            return maze.has_way_unhindered(attempt.moved)
        return any(maze.has_way(corners, attempt.longest_route) for corners in self._corners_to_try())

    def _corners_to_try(self) -> Iterator[list[Vec3]]:
        """Direct, over a step, and by way of where sliding leads."""
        moved, lift = self._attempt.moved, self._attempt.up * self._attempt.allow.step
        yield [ZERO, moved]
        if lift != ZERO:
            yield [ZERO, lift, lift + moved - self._attempt.up * moved.dot(self._attempt.up), moved]
        if self._attempt.is_curved:  # small steps follow a curve only roughly, so leave them at several places
            places = dict.fromkeys(leg.arc.start - self._attempt.start for leg in self.natural[-1])
            yield from ([ZERO, place, moved] for place in places)

    def _found_past_moving_solids(self) -> bool:
        """The timing of a route is unknown, so each moving solid is taken alone, as seen from that solid."""
        attempt = self._attempt
        for solid in attempt.moving:
            maze, end = self._maze([solid.shape]), attempt.moved - solid.motion.offset(attempt.dt)
            if not (
                maze.has_way_unhindered(end)
                if attempt.is_unhindered
                else maze.has_way([ZERO, end], attempt.longest_route)
            ):
                return False
        return True

    def _maze(self, obstacles: list[Shape]) -> Maze:
        attempt = self._attempt
        thin = [attempt.thin_obstacle(obstacle) for obstacle in obstacles]
        return Maze(attempt.thin_body(attempt.start), thin, attempt.noise, attempt.tolerance)


def stations(route: Route) -> Iterator[tuple[Vec3, float]]:
    """Places and times along a route: both ends of each leg, and its middle."""
    time = 0.0
    for arc, duration in route:
        yield from ((arc.at(part * duration), time + part * duration) for part in (0.0, 0.5, 1.0))
        time += duration


def _through(points: Sequence[Vec3], duration: float) -> Route:
    """Straight legs through the points, at an even pace."""
    sides = [(start, end - start) for start, end in itertools.pairwise(points)]
    length = sum(side.length() for _, side in sides)
    if not length:
        return [Leg(Arc(start, ZERO), duration) for start, _ in sides[:1]]
    return [
        Leg(Arc(start, side.normalized() * (length / duration)), duration * side.length() / length)
        for start, side in sides
    ]


def _length(route: Route) -> float:
    return sum(leg.arc.offset(leg.duration).length() for leg in route)
