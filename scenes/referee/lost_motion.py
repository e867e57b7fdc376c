"""Gap, snag and stick: the body lost motion that nothing it touched explains."""

import math
from collections.abc import Iterator

from hitbench.collision import Aabb, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.impact.time_of_impact import time_of_impact
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.response.clip_planes import ClipPlane, clip
from hitbench.collision.response.world import bounds_along, held_at
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import ZERO

from .attempt import Attempt
from .exposed_faces import exposed_faces
from .faults import Fault, measure
from .routes import Routes
from .tolerances import BITE, LIFT_PRECISION, PRESS
from .touched import span_of, touched_normals

_FEW_NORMALS = 6


def lost_motion(attempt: Attempt, routes: Routes) -> Fault | None:
    normals: list[Vec3] = []
    lost = _unexplained(attempt, normals)
    batches = touched_normals(attempt, routes)
    # Stepping up, it may set the body down anywhere within its skin.
    has_stepped = attempt.allow.step and attempt.rise > max(0.0, attempt.wanted.dot(attempt.up)) + attempt.tolerance
    while lost.length() > (attempt.touch if has_stepped else attempt.tolerance):
        batch = next(batches, None)
        if batch is None:
            named = _miscarried(attempt) or _in_a_groove(attempt, lost, normals) or _gap(attempt, lost)
            return named or _snag_or_stick(attempt, lost, normals)
        if fresh := [normal for normal in batch if all((normal - known).largest() > PARALLEL for known in normals)]:
            normals += fresh
            lost = _unexplained(attempt, normals)
    return _pushed_back(attempt, normals, batches)


def _unexplained(attempt: Attempt, normals: list[Vec3]) -> Vec3:
    """Surfaces only push along their normals. What is left of the loss is motion that none of them stood against."""
    body, pushes = attempt.body, normals
    if body.max_slope > 0:  # ground stops a fall, and ground too steep to walk may be taken for a wall
        pushes = [*normals, *filter(None, map(body.wall_of, normals)), *[attempt.up] * any(map(body.holds_on, normals))]
    grounds = [rise for normal in normals if (rise := normal.dot(attempt.up)) > PARALLEL]
    # A slope may send a walking body upward. From level ground, that is a jump, which no snap may take back.
    jumps = attempt.wanted.dot(attempt.up) > attempt.tolerance and min(grounds, default=1.0) > 1 - PARALLEL
    shifts = (ZERO, *attempt.rides, *attempt.nudges, *_slowed_by_slopes(attempt, normals))

    def loss(slack: tuple[float, float]) -> Vec3:
        return min((_least_loss(attempt, attempt.moved - ride, pushes, slack) for ride in shifts), key=Vec3.length)

    lost = loss((0.0, 0.0))
    if grounds and (attempt.allow.snap or attempt.allow.step) and lost.length() > attempt.tolerance:
        return loss((0.0 if jumps else attempt.drop, attempt.climb))
    return lost


def _slowed_by_slopes(attempt: Attempt, normals: list[Vec3]) -> list[Vec3]:
    """A walker may keep its heading across a slope, and yet change its speed as much as sliding would."""
    cos = min((normal.dot(attempt.up) for normal in normals if attempt.body.holds_on(normal)), default=1.0)
    if cos >= 1 - PARALLEL:
        return []
    across, sin = attempt.level(attempt.wanted), math.sqrt(1 - cos * cos)
    heading, by_the_fall = across.normalized(), abs(attempt.wanted.dot(attempt.up)) * sin
    change = (attempt.moved - across).dot(heading)
    return [heading * min(max(change, -across.length() * sin * sin - by_the_fall), by_the_fall)]


def _least_loss(attempt: Attempt, moved: Vec3, pushes: list[Vec3], slack: tuple[float, float]) -> Vec3:
    """`slack` is how far it may have snapped down and stepped up."""
    up, arc = attempt.up, attempt.free_arc.offset(attempt.dt)

    def lost_with(lift: float) -> Vec3:
        return _free_part(arc + up * lift - moved, pushes, attempt.noise)

    # Any height from the velocity-first step's to the true arc's counts as wanted. Take the one that loses least.
    low, high = (attempt.wanted - arc).dot(up) - slack[0], slack[1]
    if low == high:
        return lost_with(low)
    while high - low > LIFT_PRECISION * attempt.tolerance:
        middle = (low + high) / 2
        if (lost := lost_with(middle)).length() <= attempt.tolerance:
            return lost
        low, high = (low, middle) if lost.dot(up) > 0 else (middle, high)
    return min(lost_with(low), lost_with(high), key=Vec3.length)


def _free_part(motion: Vec3, normals: list[Vec3], noise: float) -> Vec3:
    """`clip`, bringing in only the planes that matter, since a long move may touch very many."""
    free, planes = motion, list[ClipPlane]()
    for _ in range(4 * len(normals)):
        worst = min(normals, key=free.dot)
        if free.dot(worst) >= -2 * noise:
            break
        planes = [*sorted(planes, key=lambda plane: free.dot(plane.normal))[:_FEW_NORMALS], ClipPlane(worst)]
        free = clip(motion, planes, noise) or ZERO
    return free


def _pushed_back(attempt: Attempt, normals: list[Vec3], more: Iterator[list[Vec3]]) -> Fault | None:
    """A surface stops motion into it. It does not send a body that cannot bounce back past where it started."""
    if attempt.body.bounce > 0 or attempt.moving or attempt.nudges:
        return None
    if attempt.allow.corner and len(normals) > 1:  # a rounded edge turns it aside
        return None
    moved = attempt.moved
    for normal in normals:
        nearing = -max(attempt.wanted.dot(normal), attempt.body.velocity.dot(normal) * attempt.dt)
        may_be_a_step = (attempt.allow.step or attempt.allow.snap) and abs(normal.dot(attempt.up)) > PARALLEL
        # Dropping one axis of a move leads away from a slanted surface, and is no push.
        is_square = normal.largest() > 1 - PARALLEL or moved.cross(normal).length() <= attempt.touch
        falls_away = max(0.0, attempt.body.acceleration.dot(normal)) * attempt.dt**2  # as from a ceiling
        if nearing >= 0 and moved.dot(normal) > attempt.touch + falls_away and is_square and not may_be_a_step:
            others = (other for batch in (normals, *more) for other in batch if (other - normal).largest() > PARALLEL)
            is_alone = all(other.dot(normal) <= PARALLEL for other in others)
            return _gap(attempt, normal * -(moved.dot(normal) + attempt.free_length)) if is_alone else None
    return None


def _miscarried(attempt: Attempt) -> Fault | None:
    """By a platform, and by more or less than its own motion."""
    wanted, moved = attempt.level(attempt.wanted), attempt.level(attempt.moved)
    for ride in map(attempt.level, attempt.rides):
        carried, error = moved - wanted, moved - wanted - ride
        is_along = carried.cross(ride.normalized()).length() <= attempt.tolerance < min(moved.length(), error.length())
        if (
            is_along
            and carried.length() > attempt.tolerance
            and (carried.dot(ride) > 0 or wanted == ZERO)
            and ride != ZERO
        ):
            told = f"A platform that moved {measure(ride.length())} carried the body {measure(carried.length())}"
            return Fault(
                "creep", error.length(), attempt.end, error, told + ("." if carried.dot(ride) > 0 else " back.")
            )
    return None


def _in_a_groove(attempt: Attempt, lost: Vec3, normals: list[Vec3]) -> Fault | None:
    """Rounded edges leave one at every seam, which may throw the body well clear of the surface."""
    if not (attempt.allow.corner and isinstance(attempt.body.shape, Aabb)):
        return None
    faces = exposed_faces(attempt, span_of(attempt), hidden_too=True)
    is_explained = _unexplained(attempt, normals + faces).length() <= attempt.tolerance
    return Fault("snag", lost.length(), attempt.end, lost) if is_explained else None


def _gap(attempt: Attempt, lost: Vec3) -> Fault | None:
    direction = lost.normalized()
    distance = _free_distance(attempt, attempt.end, direction, lost.length() + attempt.allow.skin)
    if distance is None or distance <= attempt.touch:
        return None
    return Fault("gap", distance, attempt.end, direction * distance)


def _free_distance(attempt: Attempt, place: Vec3, direction: Vec3, within: float) -> float | None:
    """How far it is to the first solid that way. The thin body picks the solid, so that a graze does not count."""
    thin, motion, reach = attempt.thin_body(place), Arc(ZERO, direction), within + PRESS * attempt.tolerance
    whole = thin if attempt.is_point else attempt.body.at(place)
    hits = attempt.world.cast_all(thin, motion, reach, 0.0, attempt.noise, held_at(attempt.dt), attempt.thin_sweep)
    impacts = (time_of_impact(whole, hit.seen.shape, motion, reach, attempt.noise) for hit in hits)
    return min((impact.time if impact else 0.0 for impact in impacts), default=None)


def _snag_or_stick(attempt: Attempt, lost: Vec3, normals: list[Vec3]) -> Fault:
    """A hidden face shows itself when the body is pressed into what it rests on, and then pushed onward."""
    press, direction = PRESS * attempt.tolerance, lost.normalized()
    for normal in normals:
        pressed = attempt.body.at(attempt.end - normal * (press + attempt.allow.skin))
        for solid in attempt.world.near(bounds_along(pressed, direction * press)):
            obstacle = solid.after(attempt.dt).shape
            before, after = (separation(pressed.moved(direction * far), obstacle) for far in (-press, press / 2))
            beside = separation(pressed.moved(normal * (press + attempt.allow.skin)).moved(direction * press), obstacle)
            if after.gap < min(before.gap, 0.0) - BITE * attempt.tolerance and beside.gap > -attempt.tolerance:
                return Fault("snag", lost.length(), attempt.end, lost)
    return Fault("stick", lost.length(), attempt.end, lost)
