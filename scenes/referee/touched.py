"""Which surfaces could the body have touched? Each one explains motion lost along its normal."""

import itertools
from collections.abc import Iterator

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.overlap.narrow_phase import contact_planes, separation
from hitbench.collision.overlap.records import Plane, Separation
from hitbench.collision.response import Solid
from hitbench.collision.response.world import bounds_along
from hitbench.collision.shapes import Round
from hitbench.collision.tolerances import PARALLEL

from .attempt import Attempt
from .exposed_faces import exposed_faces
from .routes import Routes, stations
from .tolerances import HOLDS

_BYWAYS = 90
_PARTS = (0.0, 0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875, 1.0)


def touched_normals(attempt: Attempt, routes: Routes) -> Iterator[list[Vec3]]:
    """In batches, the likeliest first, so that the caller can stop as soon as all is explained."""
    span = span_of(attempt)
    if isinstance(attempt.body.shape, Aabb):
        yield exposed_faces(attempt, span)
    yield _normals_at(attempt, attempt.end, attempt.dt)
    for place, time in stations(routes.reported or []):
        yield _normals_at(attempt, place, time)

    if not any(attempt.in_reach(lambda solid: not _is_plain_box(attempt, solid))):
        return
    corners = (Vec3(*corner) for corner in itertools.product(*zip(attempt.start, attempt.end, strict=True)))
    for part in _PARTS:
        yield _normals_within_reach(attempt, span, attempt.start + attempt.moved * part, attempt.dt * part)
    for corner in dict.fromkeys(corners):
        yield _normals_within_reach(attempt, span, corner, attempt.dt)
    for route in filter(None, routes.natural):
        arrives = (route[-1].arc.at(route[-1].duration) - attempt.end).length() <= attempt.touch
        for place, time in stations(route):
            yield _normals_at(attempt, place, time, only_moving=not (arrives or _is_on_the_way(attempt, span, place)))
            if arrives:  # other solids may have kept it from sliding off an edge
                shape, around = attempt.body.at(place), attempt.around(place, time, attempt.touch)
                yield [
                    plane.normal
                    for _, obstacle, found, _ in around
                    for plane in _planes(attempt, shape, obstacle, found)
                ]
    yield _normals_a_step_inside(attempt)
    for place in attempt.byways(_BYWAYS):
        yield _normals_within_reach(attempt, span, place, attempt.dt / 2)


def span_of(attempt: Attempt) -> Aabb:
    """The box from start to end, widened by as far as a bounce or a fall could have brought the body back."""
    body, span = attempt.body, Aabb.of(attempt.start, attempt.end)
    if attempt.allow.corner and (hit := attempt.ahead(attempt.wanted, body.shape)):
        # A rounded edge may turn it back, once it has got that far.
        way = attempt.wanted * hit.time
        span = span.joined(Aabb.of(attempt.start + way)) if (attempt.moved - way).dot(way) >= 0 else span
    fall = body.acceleration * (attempt.dt * attempt.dt)
    overshoot = Vec3(*(-back if back * speed < 0 else 0.0 for back, speed in zip(fall, body.velocity, strict=True)))
    return bounds_along(span, overshoot).grown(body.bounce * attempt.longest_move)


def _is_on_the_way(attempt: Attempt, span: Aabb, place: Vec3) -> bool:
    """Whether a route could pass a place without doubling back."""
    off_middle = (place - (attempt.start + attempt.end) / 2).length()
    in_span = separation(Aabb.of(place), span).gap <= attempt.touch
    return in_span or off_middle <= attempt.moved.length() / 2 + attempt.touch


def _is_plain_box(attempt: Attempt, solid: Solid) -> bool:
    return isinstance(attempt.body.shape, Aabb) and isinstance(solid.shape, Aabb) and not solid.moves


def _normals_within_reach(attempt: Attempt, span: Aabb, place: Vec3, time: float) -> list[Vec3]:
    """A method of small steps may leave the straight line to touch whatever is nearest to it."""
    normals = []
    for solid, obstacle, found, _ in attempt.around(place, time, attempt.moved.length() / 2 + attempt.touch):
        touching = place - found.normal * found.gap
        if not _is_plain_box(attempt, solid) and (
            found.gap <= attempt.touch or _is_on_the_way(attempt, span, touching)
        ):
            there = attempt.body.at(touching)
            if (flush := separation(there, obstacle)).gap <= attempt.touch:
                normals += _blocking(attempt, there, obstacle, flush)
    return normals


def _normals_a_step_inside(attempt: Attempt) -> list[Vec3]:
    """A method that pushes out takes its normal from inside a solid that it touches, where a curve has another."""
    touching = [overlap.obstacle for overlap in attempt.around(attempt.end, attempt.dt, attempt.touch)]
    inside = [attempt.body.at(attempt.end + attempt.wanted * part) for part in (1 / 16, 1 / 4, 1)]
    found = (separation(shape, obstacle) for shape in inside for obstacle in touching)
    return [normal for gap, normal, curved in found if curved and gap < 0]


def _normals_at(attempt: Attempt, place: Vec3, time: float, only_moving: bool = False) -> list[Vec3]:
    shape, normals = attempt.body.at(place), []
    for solid, obstacle, found, _ in attempt.around(place, time, attempt.touch):
        # Still boxes against a box are settled by their exposed faces, unless a bounce has led elsewhere.
        if (only_moving and not solid.moves) or (_is_plain_box(attempt, solid) and found.gap < -attempt.noise):
            continue
        normals += _blocking(attempt, shape, obstacle, found)
    return normals


def _planes(attempt: Attempt, shape: Shape, obstacle: Shape, found: Separation) -> list[Plane]:
    if isinstance(shape, Round) or isinstance(obstacle, Round):
        return [Plane(found.gap, found.normal, "face")]
    return contact_planes(shape, obstacle, min(found.gap, 0) - attempt.touch)


def _blocking(attempt: Attempt, shape: Shape, obstacle: Shape, found: Separation) -> list[Vec3]:
    """Shapes that meet only at an edge have several normals, and slide off most of them when pressed."""
    planes = _planes(attempt, shape, obstacle, found)
    if len(planes) == 1 or attempt.body.bounce > 0 or attempt.allow.skin > 0:  # neither of those stays to be pressed
        return [plane.normal for plane in planes]

    def holds(plane: Plane) -> bool:
        if attempt.body.max_slope > 0 and attempt.body.wall_of(plane.normal):
            return True
        pressed = shape.moved(plane.normal * -(plane.gap + attempt.tolerance))
        return separation(pressed, obstacle).gap < -HOLDS * attempt.tolerance

    rivals = (plane for plane in planes if plane.gap >= min(found.gap, 0) - 2 * attempt.noise)
    alone = all((plane.normal - found.normal).largest() <= PARALLEL for plane in rivals)
    return [found.normal] * alone + [plane.normal for plane in planes if holds(plane)]
