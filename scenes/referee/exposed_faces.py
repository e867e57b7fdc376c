"""For a box among boxes: the faces that it could have touched anywhere between start and end."""

from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.vec import AXES

from .attempt import Attempt


class _Patch(NamedTuple):
    """A rectangle on a face."""

    left: float
    right: float
    bottom: float
    top: float


def exposed_faces(attempt: Attempt, span: Aabb, hidden_too: bool = False) -> list[Vec3]:
    """`span` bounds the places of the body's center. A face hidden behind another box is no surface at all."""
    half, noise = attempt.body.shape.bounds.half, attempt.noise
    reach = attempt.touch + attempt.allow.corner  # the body's own edges are rounded too
    skin = reach if attempt.allow.skin else 0.0  # a body that rests at just its skin still feels an edge there
    covered = span.swept(Aabb.of(-half, half)).grown(skin)
    nearby = attempt.world.near(covered.grown(attempt.tolerance))
    boxes = [solid.shape for solid in nearby if isinstance(solid.shape, Aabb) and not solid.moves]

    def is_touched(box: Aabb, axis: int, sign: int) -> bool:
        face = box.max[axis] if sign > 0 else box.min[axis]
        if not span.min[axis] - reach <= face + sign * half[axis] <= span.max[axis] + reach:
            return False
        patches = _large_enough([_shared(_patch(box, axis), _patch(covered, axis))], noise)
        for other in () if hidden_too else boxes:
            if other.min[axis] < face + sign * noise < other.max[axis]:
                patches = _large_enough([rest for p in patches for rest in _outside(p, _patch(other, axis))], noise)
        return bool(patches)

    sides = [(axis, sign) for axis in range(3) for sign in (1, -1)]
    return [AXES[axis] * sign for axis, sign in sides if any(is_touched(box, axis, sign) for box in boxes)]


def _patch(box: Aabb, axis: int) -> _Patch:
    return _Patch(box.min[axis - 1], box.max[axis - 1], box.min[axis - 2], box.max[axis - 2])


def _shared(a: _Patch, b: _Patch) -> _Patch:
    return _Patch(max(a.left, b.left), min(a.right, b.right), max(a.bottom, b.bottom), min(a.top, b.top))


def _outside(patch: _Patch, cover: _Patch) -> list[_Patch]:
    """What is left on each side of the cover. Some of the four may be empty."""
    hidden = _shared(patch, cover)
    if hidden.left >= hidden.right or hidden.bottom >= hidden.top:
        return [patch]
    return [
        patch._replace(right=hidden.left),
        patch._replace(left=hidden.right),
        hidden._replace(bottom=patch.bottom, top=hidden.bottom),
        hidden._replace(bottom=hidden.top, top=patch.top),
    ]


def _large_enough(patches: list[_Patch], noise: float) -> list[_Patch]:
    return [patch for patch in patches if patch.right - patch.left > noise and patch.top - patch.bottom > noise]
