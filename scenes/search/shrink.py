"""Turns a fault seen in a scene into the smallest scene that shows it, in round numbers."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Solid
from hitbench.collision.vec import ZERO

from ..formats.scene_file import SceneFile
from ..referee import Fault
from .trial import Sighting, Subject, Trial

_RUN_UP = 3  # frames, so that there is something to watch


class Case(NamedTuple):
    file: SceneFile
    frame: int
    fault: Fault | None
    """None for a flaw of the level itself."""


def shrink(subject: Subject, sighting: Sighting) -> Case:
    kind, trial = sighting.fault.kind, sighting.trial._replace(frames=sighting.frame + _RUN_UP)

    def shows(solids: list[Solid], trial: Trial) -> Sighting | None:
        among = subject.among(replace(subject.scene, solids=solids))
        return (
            among.run(trial).get(kind)
            if trial.position == sighting.trial.position or among.is_free(trial.position)
            else None
        )

    solids = _solids_in_reach(subject, trial)
    chunk = len(solids)
    while chunk:  # drop halves, then quarters, and so on down to single solids
        for first in reversed(range(0, len(solids), chunk)):
            if shows(fewer := solids[:first] + solids[first + chunk :], trial):
                solids = fewer
        chunk //= 2

    trial = next((rounder for rounder in _rounder(trial, subject.size) if shows(solids, rounder)), trial)
    step = trial.velocity - subject.scene.gravity.normalized() * trial.velocity.dot(subject.scene.gravity.normalized())
    earlier = Trial(
        _rounded(trial.position - step * (_RUN_UP / subject.fps), 9), trial.velocity, trial.frames + _RUN_UP
    )
    found = shows(solids, earlier) or shows(solids, trial) or sighting
    return Case(subject.among(replace(subject.scene, solids=solids)).as_file(found.trial), found.frame, found.fault)


def _solids_in_reach(subject: Subject, trial: Trial) -> list[Solid]:
    *_, motion = subject.follow(trial, {})
    duration = trial.frames / subject.fps
    step = (trial.velocity.length() + subject.scene.gravity.length() * duration) / subject.fps
    reach = subject.scene.shape.bounds.swept(Aabb.of(*motion.trail)).grown(step + subject.size)
    return subject.world.during(0.0, duration).near(reach)


def _rounder(trial: Trial, size: float) -> Iterator[Trial]:
    """Roundest first. A little faster is tried too, since the fault was found at the very speed where it begins."""
    coarsest = -math.floor(math.log10(size))
    for digits in (2, 3, 4, 6):
        for faster in (1.03, 1.1, 1.0):
            velocity = trial.velocity * faster
            velocity = _rounded(velocity, digits - 1 - math.floor(math.log10(velocity.largest() or 1)))
            for decimals in range(coarsest, coarsest + digits + 1):
                yield Trial(_rounded(trial.position, decimals), velocity, trial.frames)
    for decimals in (6, 9):
        yield trial._replace(position=_rounded(trial.position, coarsest + decimals))


def _rounded(vector: Vec3, decimals: int) -> Vec3:
    return Vec3(*(round(part, decimals) for part in vector)) + ZERO  # adding zero turns -0 into 0
