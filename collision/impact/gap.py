"""The gap between a moving shape and a plane, which along an arc is a quadratic in time."""

import itertools
from typing import NamedTuple

from ..overlap.records import Plane
from .arc import Arc
from .roots import crossings


class Gap(NamedTuple):
    plane: Plane
    rate: float
    acceleration: float

    @staticmethod
    def along(motion: Arc, plane: Plane) -> "Gap":
        return Gap(plane, plane.normal.dot(motion.velocity), plane.normal.dot(motion.acceleration))

    def at(self, time: float) -> float:
        return self.plane.gap + (self.rate + self.acceleration * time / 2) * time

    def times_at(self, level: float, until: float) -> list[float]:
        return crossings(self.plane.gap - level, self.rate, self.acceleration, until)

    def spans_below(self, level: float, until: float) -> list[tuple[float, float]]:
        cuts = [0.0, *self.times_at(level, until), until]
        return [(early, late) for early, late in itertools.pairwise(cuts) if self.at((early + late) / 2) < level]
