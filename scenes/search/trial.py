"""One short run of a body from a chosen place at a chosen velocity."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import METHODS, World
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import ZERO

from ..formats.scene_file import SceneFile
from ..model.errors import InputError
from ..model.scene import Scene
from ..model.settings import Settings
from ..movers.registry import fresh_step
from ..referee import Allow, Fault
from ..referee.clearance import fits
from ..simulation.body_preset import BodyPreset
from ..simulation.motion import Motion
from ..simulation.preset import Preset


class Trial(NamedTuple):
    position: Vec3
    velocity: Vec3
    frames: int


class Sighting(NamedTuple):
    trial: Trial
    frame: int
    fault: Fault


@dataclass(frozen=True)
class Subject:
    """What is probed: a scene, a method and a frame rate."""

    start: Motion
    method: Any
    fps: float
    allow: str
    driven: bool
    """Whether the velocity is held, as by a key, or only given at the start."""

    @staticmethod
    def of(preset: Preset[Any], settings: Settings) -> Subject:
        if not isinstance(preset, BodyPreset):
            raise InputError(f"{preset.name} has no moving body to probe. Try box-response, or a scene file")
        state = preset.start(settings)
        driven = preset.cruise(state, settings) is not None
        return Subject(state.motion, settings.method, settings.fps, settings.allow, driven)

    @property
    def scene(self) -> Scene:
        return self.start.scene

    @property
    def world(self) -> World:
        return self.start.first_world

    @property
    def size(self) -> float:
        return self.start.body.size

    def among(self, scene: Scene) -> Subject:
        return replace(self, start=Motion.begin(scene, self.method))

    def is_free(self, position: Vec3) -> bool:
        shape = self.scene.shape.moved(position)
        blocking = (solid.shape for solid in self.world.near(shape.bounds) if not solid.one_way)
        return fits(shape, blocking, SLOP * self.size)

    def run(self, trial: Trial) -> dict[str, Sighting]:
        """The first fault of each kind."""
        seen: dict[str, Sighting] = {}
        deque(self.follow(trial, seen), maxlen=0)
        return seen

    def follow(self, trial: Trial, seen: dict[str, Sighting]) -> Iterator[Motion]:
        """A frame at a time, noting the first fault of each kind in `seen`."""
        motion = replace(self.start.placed(trial.position, trial.velocity), step=fresh_step(self.method))
        allow = Allow.parse([self.allow])
        for frame in range(1, trial.frames + 1):
            before, motion = motion.move, motion.advanced(trial.velocity if self.driven else None, 1 / self.fps, allow)
            if motion.fault:
                seen.setdefault(motion.fault.kind, Sighting(trial, frame, motion.fault))
            yield motion
            is_still = motion.move.position == before.position and motion.move.velocity == before.velocity
            if is_still and not self.world.moves:
                break  # nothing will ever change

    def as_file(self, trial: Trial) -> SceneFile:
        drive = trial.velocity if self.driven else None
        down = self.scene.gravity.normalized()
        velocity = down * trial.velocity.dot(down) + ZERO if self.driven else trial.velocity
        scene = replace(self.scene, position=trial.position, velocity=velocity, drive=drive)
        return SceneFile(scene, self.method if self.method in METHODS else "exact", self.fps, self.allow)
