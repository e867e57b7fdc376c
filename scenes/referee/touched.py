"""Which surfaces could the body have touched? Each one explains motion lost along its normal."""

from collections.abc import Iterator

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.overlap.polytopes import Plane, separating_planes
from hitbench.collision.overlap.queries import separation
from hitbench.collision.overlap.records import Separation
from hitbench.collision.response import Solid
from hitbench.collision.shapes import Round
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import ZERO

from .attempt import Attempt
from .exposed_faces import exposed_faces
from .routes import Routes, stations
from .tolerances import HOLDS

__all__: list[str] = []


def touched_normals(attempt: Attempt, routes: Routes) -> Iterator[list[Vec3]]:
    """In batches, the likeliest first, so that the caller can stop as soon as all is explained."""
    span = _span(attempt)
    if isinstance(attempt.body.shape, Aabb):
        yield exposed_faces(attempt, span)
    yield _normals_at(attempt, attempt.end, attempt.dt)
    for place, time in stations(routes.reported or []):
        yield _normals_at(attempt, place, time)

    if all(_is_plain_box(attempt, solid) for solid in attempt.in_reach):
        return
    for part in (0.0, 0.25, 0.5, 0.75):
        yield _normals_at(attempt, attempt.start + attempt.moved * part, attempt.dt * part)
    for axis in range(3):
        for here, there in ((attempt.start, attempt.end), (attempt.end, attempt.start)):
            yield _normals_at(attempt, here.with_axis(axis, there[axis]), attempt.dt)
    for route in routes.natural:
        for place, time in stations(route):
            yield _normals_at(attempt, place, time, only_moving=not _is_on_the_way(attempt, span, place))


def _span(attempt: Attempt) -> Aabb:
    """The box from start to end, widened by as far as a bounce or a fall could have brought the body back."""
    body, span = attempt.body, Aabb.of(attempt.start, attempt.end)
    fall = body.acceleration * (attempt.dt * attempt.dt)
    overshoot = Vec3(*(-back if back * speed < 0 else 0.0 for back, speed in zip(fall, body.velocity, strict=True)))
    return span.swept(Aabb.of(ZERO, overshoot)).grown(body.bounce * attempt.longest_move)


def _is_on_the_way(attempt: Attempt, span: Aabb, place: Vec3) -> bool:
    """Whether a route could pass a place without doubling back."""
    off_middle = (place - (attempt.start + attempt.end) / 2).length()
    in_span = separation(Aabb.of(place), span).gap <= attempt.touch
    return in_span or off_middle <= attempt.moved.length() / 2 + attempt.touch


def _is_plain_box(attempt: Attempt, solid: Solid) -> bool:
    return isinstance(attempt.body.shape, Aabb) and isinstance(solid.shape, Aabb) and not solid.moves


def _normals_at(attempt: Attempt, place: Vec3, time: float, only_moving: bool = False) -> list[Vec3]:
    shape, normals = attempt.body.at(place), []
    for solid, obstacle, found in attempt.around(place, time, attempt.touch):
        # Still boxes against a box are settled by their exposed faces, unless a bounce has led elsewhere.
        if (only_moving and not solid.moves) or (_is_plain_box(attempt, solid) and found.gap < -attempt.noise):
            continue
        normals += _blocking(attempt, shape, obstacle, found)
    return normals


def _blocking(attempt: Attempt, shape: Shape, obstacle: Shape, found: Separation) -> list[Vec3]:
    """Shapes that meet only at an edge have several normals, and slide off most of them when pressed."""
    if isinstance(shape, Round) or isinstance(obstacle, Round):
        return [found.normal]
    planes = [plane for plane in separating_planes(shape, obstacle) if plane.gap >= min(found.gap, 0) - attempt.touch]
    if attempt.body.bounce > 0 or attempt.allow.skin > 0:  # neither a bounce nor a skin stays to be pressed
        return [plane.normal for plane in planes]

    def holds(plane: Plane) -> bool:
        if attempt.body.max_slope > 0 and attempt.body.wall_of(plane.normal):
            return True
        pressed = shape.moved(plane.normal * -(plane.gap + attempt.tolerance))
        return separation(pressed, obstacle).gap < -HOLDS * attempt.tolerance

    rivals = (plane for plane in planes if plane.gap >= min(found.gap, 0) - 2 * attempt.noise)
    alone = all((plane.normal - found.normal).largest() <= PARALLEL for plane in rivals)
    return [found.normal] * alone + [plane.normal for plane in planes if holds(plane)]
