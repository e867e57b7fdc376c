"""Runs a course and its mirror image, and compares the two."""

from dataclasses import replace

from hitbench.collision import Aabb, Obb, Shape, Vec3
from hitbench.collision.vec import AXES, ZERO

from ...referee import Fault
from ...referee.faults import measure
from ...referee.tolerances import CARRIED, SUMMED, TOLERANCE
from ...simulation.motion import Mark
from ..trial import Sighting, Subject, Trial


def both_ways(subject: Subject, trial: Trial, is_even: bool) -> tuple[int, list[Sighting]]:
    """How many frames were played, and the first fault of each kind each way."""
    runs, sightings = [], list[Sighting]()
    for each in (trial, _mirrored(trial)):
        seen: dict[str, Sighting] = {}
        runs.append(list(subject.follow(each, seen)))
        sightings += [sighting for sighting in seen.values() if not ("hover" in seen and _is_a_lost_fall(sighting))]
    right, left = runs
    if is_even and not sightings and len(right) == len(left) == trial.frames and "drift" not in subject.allow.kinds:
        last, body = right[-1], right[-1].before
        lead = last.move.position.x + left[-1].move.position.x
        assert body and last.world_before
        if abs(lead) > 2 * max(SUMMED * TOLERANCE * body.size, CARRIED * subject.allow.rounding) + subject.allow.skin:
            told = f"In its mirror image the body got {measure(abs(lead))} {'less far' if lead > 0 else 'farther'}."
            fault = Fault("drift", abs(lead), last.move.position, AXES[0] * -lead, told)
            mark = Mark(fault, body, last.move.position, last.world_before, 1 / trial.fps)
            sightings.append(Sighting(trial, trial.frames, mark, is_uneven=True))
    return len(right) + len(left), sightings


def _is_a_lost_fall(sighting: Sighting) -> bool:
    """Which a hover has named better."""
    fault = sighting.fault
    return fault.kind in ("drift", "stick", "snag") and fault.vector.normalized().dot(sighting.mark.body.up) < -0.9


def _mirrored(trial: Trial) -> Trial:
    """Left for right."""

    def flipped(vector: Vec3) -> Vec3:
        return Vec3(-vector.x, vector.y, vector.z) + ZERO

    def image(shape: Shape) -> Shape:
        if isinstance(shape, Obb):
            return Obb(flipped(shape.center), shape.half, map(flipped, shape.axes))
        return Aabb.of(flipped(shape.bounds.min), flipped(shape.bounds.max))

    scene = trial.scene
    return trial.changed(
        position=flipped(scene.position),
        velocity=flipped(scene.velocity),
        drive=scene.drive and flipped(scene.drive),
        solids=tuple(
            replace(each, shape=image(each.shape), velocity=flipped(each.velocity)) for each in scene.as_solids
        ),
    )
