"""Sound methods as games write them, each able to carry one planted bug.

The box methods use none of hitbench's geometry, and report no path, so the referee gets no help from them.
"""

import math
from dataclasses import replace
from functools import partial

from hitbench.collision import Vec3, contact
from hitbench.collision.response import METHODS, Move
from hitbench.collision.response.collide_and_slide import collide_and_slide

EPS = 1e-9
NO_PUSH = Vec3(0.0, 0.0, 0.0)
SKIN = 0.02  # of the body's size


def _parts(body, world, dt):
    velocity = body.velocity + body.acceleration * dt
    boxes = [solid.shape for solid in world.near(body.shape.bounds.grown(2 * velocity.length() * dt + 2 * body.size))]
    return list(body.position), list(body.shape.half), list(velocity), boxes, EPS * body.size


def _meets(at, half, box, axes, margin):
    return all(at[i] + half[i] > box.min[i] + margin and at[i] - half[i] < box.max[i] - margin for i in axes)


def by_axis(body, world, dt, order=(0, 1, 2), bounce=0.0, bug=None):
    """Clamps each axis's move to the nearest face ahead."""
    at, half, velocity, boxes, eps = _parts(body, world, dt)
    start = list(at)
    if bug == "half taken for the size":
        half = [2 * h for h in half]
    if bug == "width used for height":
        half[1] = half[0]
    if bug == "last solid skipped":
        boxes = boxes[:-1]
    if bug == "only solids near the start":
        boxes = [box for box in boxes if _meets(at, half, box, range(3), -body.size / 2)]
    for axis in order:
        move, sign = abs(velocity[axis]) * dt, math.copysign(1, velocity[axis])
        others, free = [i for i in range(3) if i != axis], move
        for box in boxes:
            room = box.min[axis] - at[axis] - half[axis] if sign > 0 else at[axis] - half[axis] - box.max[axis]
            if bug == "wrong face going backward" and sign < 0:
                room = at[axis] - half[axis] - box.min[axis]
            beside = start if bug == "stale position for the second axis" else at
            if room >= -eps and _meets(beside, half, box, others, -eps if bug == "touching counts as blocked" else eps):
                free = max(room, 0) if bug == "last hit wins" and room < move else min(free, max(room, 0))
                if bug == "first hit wins" and room < move:
                    break
        if bug == "blocked step refused" and free < move:
            free = 0
        at[axis] += sign * (free - bounce * min(move - free, free))
        if free < move:
            velocity[axis] *= -bounce
            if bug == "returns at the first blocked axis":
                break
    if bug == "position truncated":
        at = [math.trunc(value * 8 / body.size) * body.size / 8 for value in at]
    return Move(Vec3(*at), Vec3(*velocity))


def substeps(body, world, dt, longest=0.4, bug=None):
    """Moves in steps shorter than the body, backing out one axis at a time."""
    at, half, velocity, boxes, eps = _parts(body, world, dt)
    step = [part * dt for part in velocity]
    count = max(1, math.ceil(max(map(abs, step)) / (longest * body.size)))
    count = min(count, 2) if bug == "steps capped at two" else count
    for _ in range(count - (bug == "one step too few") + (bug == "one step too many")):
        for axis in (axis for axis in range(3) if step[axis]):
            at[axis] += step[axis] / count
            for box in boxes:
                if _meets(at, half, box, range(3), eps):
                    forward = (step[axis] > 0) != (bug == "backs out on the far side")
                    reach = 0 if bug == "center put on the face" else half[axis]
                    at[axis], velocity[axis] = box.min[axis] - reach if forward else box.max[axis] + reach, 0.0
                    if bug == "all motion stops at a hit":
                        return Move(Vec3(*at), Vec3(*velocity))
    return Move(Vec3(*at), Vec3(*velocity))


def swept_with_skin(body, world, dt, bug=None):
    """The slab test against boxes grown by a skin: go to the first hit, drop that axis, repeat."""
    at, half, velocity, boxes, eps = _parts(body, world, dt)
    left, skin = [part * dt for part in velocity], SKIN * body.size * (10 if bug == "skin ten times too thick" else 1)
    for _ in range(1 if bug == "never slides" else 3):
        first, blocked = 1.0, None
        for box, axis in ((box, axis) for box in boxes for axis in range(3) if left[axis]):
            room = box.min[axis] - at[axis] - half[axis] if left[axis] > 0 else at[axis] - half[axis] - box.max[axis]
            time = max(0.0, room - skin) / abs(left[axis])
            there = [a + m * (max(0.0, room) + 1e3 * eps) / abs(left[axis]) for a, m in zip(at, left, strict=True)]
            ahead = time > 0 if bug == "a hit at time zero is ignored" else room >= -eps
            if ahead and time < first and room < abs(left[axis]) and _meets(there, half, box, {0, 1, 2} - {axis}, eps):
                first, blocked = time, axis
        at = [a + m * first for a, m in zip(at, left, strict=True)]
        if blocked is None:
            break
        left = [m * (1 if bug == "slides for the whole frame again" else 1 - first) for m in left]
        left[(blocked + 1) % 3 if bug == "drops the wrong axis" else blocked] = velocity[blocked] = 0.0
    return Move(Vec3(*at), Vec3(*velocity))


def relaxed(body, world, dt, bug=None):
    """For round bodies among any shapes: tiny steps, each followed by pushes until the body is free.

    Each solid takes its last push back before it makes the next (Dykstra's method). Plain pushes would add up in a
    crease, and leave a real gap.
    """
    velocity = body.velocity + body.acceleration * dt
    count, at = math.ceil(velocity.length() * dt / (0.2 * body.size)) or 1, body.position
    for _ in range(count):
        at += velocity * (dt / count)
        pushes = dict.fromkeys((solid.shape for solid in world.near(body.at(at).bounds.grown(body.size / 2))), NO_PUSH)
        for _ in range(1 if bug == "pushes out only once" else 400):
            before = dict(pushes)
            for shape, last in before.items():
                found = contact(body.at(at - last), shape)
                pushes[shape] = found.normal * found.depth if found else NO_PUSH
                at += pushes[shape] - last
            if all((pushes[shape] - last).length() < 1e-5 * body.size for shape, last in before.items()):
                break
    return Move(at, velocity)


def unreported(step):
    return lambda body, world, dt: replace(step(body, world, dt), path=(), legs=())


# Each with the scenes that it can handle, the bounce that the body must declare, and whether it needs a skin allowed.
SOUND = {
    "x first": (by_axis, "boxes", 0, False),
    "y first": (partial(by_axis, order=(1, 2, 0)), "boxes", 0, False),
    "bouncing by axis": (partial(by_axis, bounce=0.5), "boxes", 0.5, False),
    "sub-steps": (substeps, "boxes", 0, False),
    "fine sub-steps": (partial(substeps, longest=0.07), "boxes", 0, False),
    "swept with a skin": (swept_with_skin, "boxes", 0, True),
    "sphere in tiny steps": (relaxed, "round", 0, False),
    "sliding, any shapes": (unreported(collide_and_slide), "any", 0, False),
    "true arc, any shapes": (unreported(METHODS["exact"].step), "any", 0, False),
    "true arc, bouncing": (unreported(METHODS["exact"].step), "any", 0.7, False),
}

BUGS = {
    "x first": [
        "half taken for the size", "width used for height", "last solid skipped", "only solids near the start",
        "wrong face going backward", "stale position for the second axis", "touching counts as blocked",
        "last hit wins", "first hit wins", "blocked step refused", "returns at the first blocked axis",
        "position truncated",
    ],
    "sub-steps": [
        "steps capped at two", "one step too few", "one step too many", "backs out on the far side",
        "center put on the face", "all motion stops at a hit",
    ],
    "swept with a skin": [
        "skin ten times too thick", "never slides", "a hit at time zero is ignored", "slides for the whole frame again",
        "drops the wrong axis",
    ],
    "sphere in tiny steps": ["pushes out only once"],
}  # fmt: skip
