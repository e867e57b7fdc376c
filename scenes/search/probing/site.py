"""The scene that a probe searches, made ready for thousands of trials."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Solid, World
from hitbench.collision.response.world import held_at
from hitbench.collision.tolerances import SLOP

from ...model.errors import InputError
from ...model.scene import Scene
from ...model.settings import Settings
from ...referee import Allow
from ...simulation.body_preset import BodyPreset
from ...simulation.preset import Preset
from ..shrink import fewer_solids, rounder, shrink, with_run_up
from ..trial import Sighting, Subject, Trial

_SPARE_FRAMES = 3  # a simpler trial may show its fault a little later


def as_wall(solid: Solid) -> Solid | None:
    """For finding where there is room: nothing moves, and a one-way platform is not in the way."""
    return None if solid.one_way else held_at(0.0)(solid)


@dataclass(frozen=True)
class Site:
    subject: Subject
    scene: Scene
    """It has a drive if the velocity is held, as by a key, and none if that is only given at the start."""
    world: World
    fps: float
    size: float
    """The body's."""

    @staticmethod
    def of(preset: Preset[Any], settings: Settings) -> Site:
        if not isinstance(preset, BodyPreset):
            raise InputError(f"{preset.name} has no moving body to probe. Try box-response, or a scene file")
        state = preset.start(settings)
        motion, scene = state.motion, replace(state.motion.scene, drive=preset.cruise(state, settings))
        subject = Subject(motion.mover, Allow.parse([settings.allow]))
        return Site(subject, scene, motion.first_world, settings.fps, motion.body.size)

    def trial(self, position: Vec3, velocity: Vec3, frames: int) -> Trial:
        return Trial(self.scene, frames, self.fps).launched(position, velocity)

    def is_free(self, position: Vec3, world: World | None = None) -> bool:
        shape = self.scene.shape.moved(position)
        return not any((world or self.world).overlapping(shape, slop=SLOP * self.size, seen=as_wall))

    def shrunk(self, found: Sighting) -> Sighting:
        """The smallest scene that shows the same fault, in round numbers."""

        def attempt(trial: Trial) -> Sighting | None:
            world, start = trial.scene.world("auto"), trial.scene.position
            can_start = start == found.trial.scene.position or self.is_free(start, world)
            return self.subject.run(trial, world).get(found.fault.kind) if can_start else None

        nearby = found._replace(trial=self._cut_out(found.trial._replace(frames=found.frame + _SPARE_FRAMES)))
        return with_run_up(shrink(nearby, attempt, [fewer_solids, rounder]), attempt)

    def _cut_out(self, trial: Trial) -> Trial:
        """With just the solids in reach of the body's way."""
        *_, motion = self.subject.follow(trial, {}, self.world)
        duration = trial.frames / self.fps
        step = (trial.launch.length() + self.scene.gravity.length() * duration) / self.fps
        reach = self.scene.shape.bounds.swept(Aabb.of(*motion.trail)).grown(step + self.size)
        return trial.changed(solids=tuple(self.world.during(0.0, duration).near(reach)))
