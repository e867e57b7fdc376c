"""Draws a body's move so that a fault explains itself to someone who has read nothing."""

from functools import lru_cache

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.response import METHODS, Body, World
from hitbench.collision.response.exact import exact
from hitbench.collision.vec import AXES, ZERO

from ..model.drawing import Drawing, Pointed
from ..palette import ACCENT, BODY, FAULT, GOOD, ONE_WAY, SOLID, TEXT, WANTED, Color, faded
from .motion import Mark, Motion

_STROBES = 9


def draw_motion(drawing: Drawing, motion: Motion, dt: float) -> None:
    for solid in motion.world.solids:
        drawing.shape(solid.shape, ONE_WAY if solid.one_way else _mixed(SOLID, ACCENT) if solid.moves else SOLID)
    draw_moving_body(drawing, motion, dt)


def draw_moving_body(drawing: Drawing, motion: Motion, dt: float) -> None:
    draw_body(drawing, motion, dt, BODY)
    drawing.followed = motion.move.position
    if motion.marks:
        fault, exhibit = motion.marks[-1].fault, METHODS.get(motion.mover.name)
        why = f" ({exhibit.name}: {exhibit.does})" if exhibit and fault.kind in exhibit.shows else ""
        drawing.verdict = fault.happened + why, FAULT


def draw_body(drawing: Drawing, motion: Motion, dt: float, color: Color) -> None:
    body = motion.body
    drawing.shape(body.shape, color)
    drawing.bodies.append(body.shape)
    if "trail" not in drawing.hidden:
        _draw_strobe(drawing, motion, body, color)
    if "arrows" not in drawing.hidden:
        _draw_arrows(drawing, motion, body, dt)
    for mark in motion.marks:
        draw_mark(drawing, mark, is_latest=mark is motion.marks[-1])


def _draw_arrows(drawing: Drawing, motion: Motion, body: Body, dt: float) -> None:
    if motion.before:
        wanted = (motion.before.velocity + motion.before.acceleration * dt) * dt
        drawing.arrow(body.position, body.position + wanted, WANTED)
    length = max(body.size * 0.6, motion.scene.shape.bounds.half.largest())
    for contact in () if motion.fault else motion.move.contacts[-4:]:
        drawing.dot(contact.point, TEXT, 5)
        drawing.arrow(contact.point, contact.point + contact.normal * length, faded(TEXT, 0.8))


def _draw_strobe(drawing: Drawing, motion: Motion, body: Body, color: Color) -> None:
    """A dot for every frame, and an outline wherever there is room for one."""
    last, outlines, spacing = body.position, 0, body.size * 0.55
    ghost = silhouette(body.shape) if body.shape.bounds.half != ZERO else None
    for age, position in enumerate(reversed(motion.trail[:-1])):
        drawing.dot(position, faded(color, 0.9 * (1 - age / len(motion.trail))), 4)
        if ghost and outlines < _STROBES and (position - last).length() >= spacing:
            drawing.outline(ghost.moved(position - body.position), faded(color, 0.5 * (1 - outlines / _STROBES)), 1.2)
            last, outlines = position, outlines + 1


def silhouette(shape: Shape) -> Shape:
    """A box's front face only: nine whole wireframes in a row are a thicket."""
    return Aabb(shape.min.with_axis(2, shape.max.z), shape.max) if isinstance(shape, Aabb) else shape


def draw_mark(drawing: Drawing, mark: Mark, is_latest: bool) -> None:
    fault, body = mark.fault, mark.body
    direction, color = fault.vector.normalized(), FAULT if is_latest else faded(FAULT, 0.75)
    rim = _rim(body.shape, direction)
    if fault.kind == "gap":
        start, end = fault.position + rim, fault.position + rim + fault.vector
        if isinstance(body.shape, Aabb) and direction.largest() == 1:  # fill the gap, and measure it along one edge
            face = Aabb.around(
                start, [0 if along else 2 * half for half, along in zip(body.shape.half, rim, strict=True)]
            )
            drawing.shape(face.joined(face.moved(fault.vector)), faded(FAULT, 0.3))
            start, end = face.max, face.max + fault.vector
        drawing.measure(start, end, color)
    elif fault.kind == "sink":
        start, end = fault.position - rim, fault.position - rim + fault.vector
        drawing.measure(start, end, color)
    elif fault.kind in ("tunnel", "fling"):
        start, end = fault.position, fault.position + fault.vector
        drawing.arrow(start, end, color)
        for place in (start, end):
            drawing.outline(silhouette(body.at(place)), color, 2.0, on_top=True)
    else:  # lost motion is often too short to see, so its arrow is a body long
        start = fault.position + rim
        end = start + direction * max(fault.size, body.size * 0.7)
        drawing.arrow(start, end, color)

    height = body.shape.bounds.half.y
    middle = start if fault.kind == "fling" else (start + end) / 2
    drawing.label(middle.with_axis(1, max(middle.y, fault.position.y + height)), fault.label, FAULT, strong=True)
    drawing.faults.append(Pointed(fault.kind, fault.label, body.shape.bounds.joined(Aabb.of(start, end))))
    if is_latest and fault.vector != ZERO:
        _draw_right_place(drawing, mark)


def _draw_right_place(drawing: Drawing, mark: Mark) -> None:
    right = _right_place(mark.body, mark.world, mark.dt)
    if (right - mark.end).length() > mark.body.size * 0.1:
        ghost = mark.body.at(right)
        drawing.outline(silhouette(ghost), GOOD, 1.8, dashed=True, on_top=True)
        foot = right - AXES[1] * ghost.bounds.half.y + AXES[2] * ghost.bounds.half.z * isinstance(ghost, Aabb)
        drawing.label(foot, "right place", GOOD, side=(0, -1))


@lru_cache(maxsize=16)
def _right_place(body: Body, world: World, dt: float) -> Vec3:
    """A mark stays for many pictures."""
    return exact(body, world, dt).position


def _rim(shape: Shape, direction: Vec3) -> Vec3:
    """From the center to the surface, along a direction."""
    if shape.kind == "sphere":
        return direction * shape.margin
    return direction * min(
        (half / abs(part) for half, part in zip(shape.bounds.half, direction, strict=True) if part), default=0.0
    )


def _mixed(base: Color, tint: Color) -> Color:
    red, green, blue, _ = (0.65 * one + 0.35 * other for one, other in zip(base, tint, strict=True))
    return red, green, blue, 1.0
