"""A trial is a scene played for a few frames. A sighting is a fault seen in one, and a finding is all of a kind."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import METHODS, World
from hitbench.collision.vec import ZERO

from ..formats.scene_file import SceneFile
from ..model.rects import FPS
from ..model.scene import Scene
from ..movers.mover import Mover
from ..referee import Allow, Fault
from ..simulation.motion import Mark, Motion


class Trial(NamedTuple):
    scene: Scene
    frames: int = 1
    fps: float = FPS

    @property
    def launch(self) -> Vec3:
        """The velocity of the first frame. Where input is held, that input."""
        return self.scene.velocity if self.scene.drive is None else self.scene.drive

    def changed(self, **changes: object) -> Trial:
        return self._replace(scene=replace(self.scene, **changes))  # type: ignore[arg-type]

    def launched(self, position: Vec3, velocity: Vec3) -> Trial:
        if self.scene.drive is None:
            return self.changed(position=position, velocity=velocity)
        down = self.scene.gravity.normalized()
        return self.changed(position=position, velocity=down * velocity.dot(down) + ZERO, drive=velocity)


class Sighting(NamedTuple):
    trial: Trial
    frame: int
    mark: Mark

    @property
    def fault(self) -> Fault:
        return self.mark.fault


@dataclass
class Finding:
    example: Sighting
    from_speed: float
    """The least at which it was seen."""
    count: int = 1
    where: list[str] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.example.fault.kind


class Subject(NamedTuple):
    """What is on trial: a mover, and what it is allowed."""

    mover: Mover
    allow: Allow

    def run(self, trial: Trial, world: World | None = None) -> dict[str, Sighting]:
        """The first fault of each kind. `world` is the trial's, where that has been indexed already."""
        seen: dict[str, Sighting] = {}
        deque(self.follow(trial, seen, world), maxlen=0)
        return seen

    def follow(self, trial: Trial, seen: dict[str, Sighting], world: World | None = None) -> Iterator[Motion]:
        """A frame at a time, noting the first fault of each kind in `seen`."""
        motion = Motion.begin(trial.scene, self.mover, world)
        for frame in range(1, trial.frames + 1):
            before, motion = motion.move, motion.advanced(trial.scene.drive, 1 / trial.fps, self.allow)
            if motion.fault:
                seen.setdefault(motion.fault.kind, Sighting(trial, frame, motion.marks[-1]))
            yield motion
            is_still = motion.move.position == before.position and motion.move.velocity == before.velocity
            if is_still and not motion.world.moves:
                break  # nothing will ever change

    def as_file(self, trial: Trial) -> SceneFile:
        method = self.mover.name if self.mover.name in METHODS else "exact"
        return SceneFile(trial.scene, method, trial.fps, str(self.allow))
