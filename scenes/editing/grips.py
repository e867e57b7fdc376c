"""The dots that the mouse can drag: the tip of the body's arrow, and the sides or corners of the selection."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hitbench.collision import Segment, Shape, Triangle, Vec3
from hitbench.collision.vec import AXES, ZERO

from ..model.aim import aim, angles_of
from ..model.scene import Scene
from . import shapes
from .draft import Draft
from .stock import unit_of

AIM_STEP, TURN_STEP = 5.0, 5.0
"""Degrees, while snapping is on."""
_ARROW_SPEED, _ARROW_LENGTH = 4.0, 1.5  # in units of the scene
_LONGEST_ARROW = 10  # times that length
_THINNEST = 1e-3  # of the length at the start of a drag


class Grip(NamedTuple):
    """It stays as it was when a drag began, so that snapping never adds up."""

    place: Vec3
    drag: Callable[[Vec3, float], None]
    """Takes how far the mouse has gone from `place`, and the step to snap to, or 0."""
    along: Vec3 | None = None
    """The line that it keeps to, if there is one."""


def aim_of(scene: Scene) -> Vec3:
    return scene.velocity if scene.drive is None else scene.drive


def aim_grip(draft: Draft) -> Grip:
    """The arrow grows with the logarithm of the speed, so that both 1 and 1,000 are in reach."""
    scene, unit = draft.scene, unit_of(draft.scene)
    vector, rim = aim_of(scene), scene.shape.bounds.half.largest() + unit / 2
    way = AXES[0] if vector == ZERO else vector.normalized()
    arrow = way * (rim + _ARROW_LENGTH * unit * math.log1p(vector.length() / (_ARROW_SPEED * unit)))

    def drag(offset: Vec3, step: float) -> None:
        length = min(_LONGEST_ARROW, max(0.0, (arrow + offset).length() - rim) / (_ARROW_LENGTH * unit))
        speed = float(f"{_ARROW_SPEED * unit * math.expm1(length):.{2 if step else 4}g}")
        angles = (shapes.snapped(angle, AIM_STEP if step else 0.0) for angle in angles_of(arrow + offset))
        draft.aim(shapes.tidy(aim(*angles) * speed), held=scene.drive is not None)

    return Grip(scene.position + arrow, drag)


def move_grip(draft: Draft) -> Grip:
    """It snaps the move and not the place, so that what stood flush can stay so."""
    shape = draft.shape
    assert shape
    return Grip(
        shapes.center_of(shape),
        lambda offset, step: draft.reshape(shapes.moved, shapes.snapped_way(offset, step), start=shape),
    )


def resize_grips(draft: Draft, shape: Shape) -> list[Grip]:
    if isinstance(shape, Triangle | Segment):
        return [Grip(point, partial(_drag_corner, draft, shape, number)) for number, point in enumerate(shape.points)]
    center, size = shapes.center_of(shape), shapes.size_of(shape)
    return [
        Grip(center + along * (side * size[axis] / 2), partial(_drag_side, draft, shape, axis, side), along)
        for axis, along in enumerate(shapes.axes_of(shape))
        for side in (1, -1)
    ]


def _drag_corner(draft: Draft, shape: Triangle | Segment, number: int, offset: Vec3, step: float) -> None:
    draft.reshape(shapes.with_corner, number, shape.points[number] + shapes.snapped_way(offset, step), start=shape)


def _drag_side(draft: Draft, shape: Shape, axis: int, side: int, offset: Vec3, step: float) -> None:
    before = shapes.size_of(shape)[axis]
    length = shapes.snapped(before + side * offset.dot(shapes.axes_of(shape)[axis]), step)
    draft.reshape(shapes.stretched, axis, side, max(length, min(step, before) or _THINNEST * before), start=shape)
