"""Makes a faulty trial as simple as it can be while it still has the same fault.

A simplification offers simpler trials, the boldest first. `shrink` takes the first that still fails, and begins again.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Solid
from hitbench.collision.vec import ZERO, highest, lowest

from .trial import Sighting, Trial

Attempt = Callable[[Trial], Sighting | None]
"""Runs a trial, and gives its fault if that is of the kind that is being shrunk."""
Simplification = Callable[[Trial], Iterator[Trial]]

_MOST_TRIES = 600
_RUN_UP = 3  # frames


def shrink(found: Sighting, attempt: Attempt, ways: Sequence[Simplification], least: float = 0.0) -> Sighting:
    """The fault's size stays `least` or more, so that it can still be seen."""

    def simpler() -> Iterator[Trial]:
        return itertools.chain.from_iterable(way(found.trial) for way in ways)

    seen, candidates = {_key(found.trial)}, simpler()
    while len(seen) < _MOST_TRIES and (trial := next(candidates, None)):
        if _key(trial) not in seen:
            seen.add(_key(trial))
            if (again := attempt(trial)) and _error(again) == _error(found) and again.fault.size >= least:
                found = again
                candidates = simpler()
    return found


def _key(trial: Trial) -> Trial:
    return trial.changed(solids=tuple(trial.scene.as_solids))


def _error(sighting: Sighting) -> str:
    """A crash must stay the same error."""
    detail = sighting.fault.detail
    return detail.rpartition("\n")[2].partition(":")[0] if "Traceback" in detail else ""


def with_run_up(found: Sighting, attempt: Attempt) -> Sighting:
    """From a few frames earlier if it can be, so that there is something to watch."""
    trial, down = found.trial, found.trial.scene.down
    back = (trial.launch - down * trial.launch.dot(down)) * (_RUN_UP / trial.fps)
    earlier = trial.changed(position=_rounded(trial.scene.position - back, 9))
    return attempt(earlier._replace(frames=trial.frames + _RUN_UP)) or found


def fewer_solids(trial: Trial) -> Iterator[Trial]:
    """Without all, then without each half, each quarter, and so on down to single solids."""
    solids = trial.scene.as_solids
    chunk = len(solids)
    while chunk:
        for first in range(0, len(solids), chunk):
            yield trial.changed(solids=solids[:first] + solids[first + chunk :])
        chunk //= 2


def rounder(trial: Trial) -> Iterator[Trial]:
    """A little faster is tried too, since a probe finds a fault at the very speed where it begins."""
    position, coarsest = trial.scene.position, -math.floor(math.log10(trial.scene.body(ZERO, ZERO).size))
    for digits in (2, 3, 4, 6):
        if _significant(trial.launch, digits) == trial.launch and _rounded(position, coarsest + digits) == position:
            return
        for faster, decimals in itertools.product((1.03, 1.1, 1.0), range(coarsest, coarsest + digits + 1)):
            yield trial.launched(_rounded(position, decimals), _significant(trial.launch * faster, digits))
    for decimals in (6, 9):
        yield trial.changed(position=_rounded(position, coarsest + decimals))


def at_origin(grid: float, trial: Trial) -> Iterator[Trial]:
    """With the body's top left corner there, or as near as solids on a grid allow."""
    box = trial.scene.shape.bounds.moved(trial.scene.position)
    corner = Vec3(box.min.x, box.max.y, trial.scene.position.z)
    offset = -Vec3(*(round(part / grid) * grid if grid else part for part in corner))
    solids = [replace(solid, shape=solid.shape.moved(offset)) for solid in trial.scene.as_solids]
    yield trial.changed(position=trial.scene.position + offset, solids=solids)


def shorter(pixel: float, trial: Trial) -> Iterator[Trial]:
    """For a single move: with a piece cut off its end or off its start, and then in whole pixels."""
    position, move = trial.scene.position, _rounded(trial.launch / trial.fps, 9)
    for axis, length in enumerate(move):
        cuts = (pixel * 2**power for power in range(16, -1, -1))
        for cut in (abs(length), *(cut for cut in cuts if cut < abs(length))):
            piece = ZERO.with_axis(axis, math.copysign(cut, length))
            yield from (trial.launched(start, (move - piece) * trial.fps) for start in (position, position + piece))
    yield trial.launched(position, Vec3(*(math.trunc(part / pixel) * pixel for part in move)) * trial.fps)


def trimmed(pixel: float, trial: Trial) -> Iterator[Trial]:
    """For a single move among boxes: without the parts of a box that lie far from it."""
    box, solids = trial.scene.shape.bounds.moved(trial.scene.position), trial.scene.as_solids
    way = box.joined(box.moved(_rounded(trial.launch / trial.fps, 9))).grown(2 * box.half.largest())
    low = Vec3(*(math.floor(edge / pixel) * pixel for edge in way.min))
    high = Vec3(*(math.ceil(edge / pixel) * pixel for edge in way.max))
    for index, solid in enumerate(solids):
        near, far = highest(solid.shape.bounds.min, low), lowest(solid.shape.bounds.max, high)
        if min(far - near) > 0:
            yield trial.changed(solids=[*solids[:index], Solid(Aabb(near, far)), *solids[index + 1 :]])


def _significant(vector: Vec3, digits: int) -> Vec3:
    return _rounded(vector, digits - 1 - math.floor(math.log10(vector.largest() or 1)))


def _rounded(vector: Vec3, decimals: int) -> Vec3:
    return Vec3(*(round(part, decimals) for part in vector)) + ZERO  # adding zero turns -0 into 0
