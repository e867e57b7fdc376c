"""Clip planes: sliding along several surfaces at once.

Each contact constrains a velocity to one side of a plane. The velocity that is left is the nearest one that meets all
the constraints: the same as before, or along one plane, or along the crease of two, or pinned by three. Clipping
against one plane after another instead is what makes a body shake in a corner, because each clip undoes the last.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..tolerances import PARALLEL, SQUEEZE
from ..vec import ZERO, Vec3


class ClipPlane(NamedTuple):
    """A contact constraint. It allows the vectors v for which `v.dot(normal)` is `least` or more."""

    normal: Vec3
    least: float = 0.0

    def shortfall(self, vector: Vec3) -> float:
        return self.least - vector.dot(self.normal)


def clip(wanted: Vec3, planes: Sequence[ClipPlane], slack: float) -> Vec3 | None:
    """The vector nearest to `wanted` that falls short of no plane by more than `slack`. None if there is none."""

    def allowed(vector: Vec3) -> bool:
        return all(plane.shortfall(vector) <= slack for plane in planes)

    if allowed(wanted):
        return wanted
    for plane in planes:
        shortfall = plane.shortfall(wanted)
        if shortfall > slack and allowed(along := wanted + plane.normal * shortfall):
            return along
    candidates = filter(allowed, _creases_and_corners(wanted, planes))
    return min(candidates, key=lambda vector: (vector - wanted).length(), default=None)


def clip_unless_crushed(wanted: Vec3, planes: Sequence[ClipPlane], slack: float) -> Vec3 | None:
    """The same, but None also where planes close in so nearly head-on that the vector would be absurdly long."""
    allowed = clip(wanted, planes, slack)
    push = max((plane.least for plane in planes), default=0.0)
    if push <= 0:
        return allowed or ZERO  # nothing closes in, so standing still is always allowed
    return allowed if allowed and allowed.length() <= wanted.length() + SQUEEZE * push else None


def _creases_and_corners(wanted: Vec3, planes: Sequence[ClipPlane]) -> Iterator[Vec3]:
    for (_, first), (last, second) in itertools.combinations(enumerate(planes), 2):
        crease = first.normal.cross(second.normal)
        if crease.largest() <= PARALLEL:
            continue
        crease = crease.normalized()
        across = crease.cross(first.normal)
        # Each step keeps to the planes already met: onto one plane, across it to the crease, along that to a corner.
        on_plane = wanted + first.normal * first.shortfall(wanted)
        on_crease = on_plane + across * (second.shortfall(on_plane) / across.dot(second.normal))
        yield on_crease
        for third in planes[last + 1 :]:
            if abs(rate := crease.dot(third.normal)) > PARALLEL:
                yield on_crease + crease * (third.shortfall(on_crease) / rate)
