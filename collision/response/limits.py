"""Sliding along several surfaces at once.

Each surface limits a velocity from one side. The velocity that is left is the nearest one within all the limits:
the same as before, or along one surface, or along the crease of two, or pinned by three. Clipping against one
surface after another instead is what makes a body shake in a corner, because each clip undoes the last.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..tolerances import PARALLEL, SQUEEZE
from ..vec import ZERO, Vec3


class Limit(NamedTuple):
    """Allows the vectors v for which `v.dot(normal)` is `least` or more."""

    normal: Vec3
    least: float = 0.0

    def shortfall(self, vector: Vec3) -> float:
        return self.least - vector.dot(self.normal)


def nearest_allowed(wanted: Vec3, limits: Sequence[Limit], slack: float) -> Vec3 | None:
    """The vector nearest to `wanted` that falls short of no limit by more than `slack`. None if there is none."""

    def allowed(vector: Vec3) -> bool:
        return all(limit.shortfall(vector) <= slack for limit in limits)

    if allowed(wanted):
        return wanted
    for limit in limits:
        shortfall = limit.shortfall(wanted)
        if shortfall > slack and allowed(along := wanted + limit.normal * shortfall):
            return along
    candidates = filter(allowed, _creases_and_corners(wanted, limits))
    return min(candidates, key=lambda vector: (vector - wanted).length(), default=None)


def unless_crushed(wanted: Vec3, limits: Sequence[Limit], slack: float) -> Vec3 | None:
    """The same, but None also where limits close in so nearly head-on that the vector would be absurdly long."""
    allowed = nearest_allowed(wanted, limits, slack)
    push = max((limit.least for limit in limits), default=0.0)
    if push <= 0:
        return allowed or ZERO  # nothing closes in, so standing still is always allowed
    return allowed if allowed and allowed.length() <= wanted.length() + SQUEEZE * push else None


def _creases_and_corners(wanted: Vec3, limits: Sequence[Limit]) -> Iterator[Vec3]:
    for (_, first), (last, second) in itertools.combinations(enumerate(limits), 2):
        crease = first.normal.cross(second.normal)
        if crease.largest() <= PARALLEL:
            continue
        crease = crease.normalized()
        across = crease.cross(first.normal)
        # Each step keeps to the limits already met: onto one plane, across it to the crease, along that to a corner.
        on_plane = wanted + first.normal * first.shortfall(wanted)
        on_crease = on_plane + across * (second.shortfall(on_plane) / across.dot(second.normal))
        yield on_crease
        for third in limits[last + 1 :]:
            if abs(rate := crease.dot(third.normal)) > PARALLEL:
                yield on_crease + crease * (third.shortfall(on_crease) / rate)
