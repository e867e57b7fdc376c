"""A trial is a scene played for a few frames. A sighting is a fault seen in one, and a finding is all of a kind."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import METHODS, Move, World
from hitbench.collision.vec import ZERO

from ..explain.explanation import Explanation, call_of, explained
from ..formats.scene_file import SceneFile
from ..model.blame import Blame
from ..model.drawing import View
from ..model.rects import FPS
from ..model.scene import Scene
from ..movers.mover import Mover
from ..movers.replay import Call, Replay
from ..referee import Allow, Fault
from ..referee.faults import NOTHING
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
        down = self.scene.down
        return self.changed(position=position, velocity=down * velocity.dot(down) + ZERO, drive=velocity)


class Sighting(NamedTuple):
    trial: Trial
    frame: int
    mark: Mark
    is_uneven: bool = False
    """Whether the fault is that the trial's mirror image got less far, or farther."""

    @property
    def fault(self) -> Fault:
        return self.mark.fault

    @property
    def speed(self) -> float:
        """The length of the move that was wanted."""
        body, dt = self.mark.body, self.mark.dt
        return round(((body.velocity + body.acceleration * dt) * dt).length(), 9)


@dataclass
class Finding:
    example: Sighting
    from_speed: float
    """The least at which it was seen."""
    count: int = 1
    where: list[str] = field(default_factory=list)
    allow: Allow = NOTHING
    """What its example was judged with."""
    excuse: Allow = NOTHING
    """A trait that explains all of it, and has not been declared."""
    blame: Blame | None = None
    """The guilty line of its example, if that is in Python."""

    @property
    def kind(self) -> str:
        return self.example.fault.kind


class Subject(NamedTuple):
    """What is on trial: a mover, and what it is allowed."""

    mover: Mover
    allow: Allow
    top_speed: Aabb | None = None
    """The moves that it will make. A trial ends before it asks for any other."""

    def run(self, trial: Trial, world: World | None = None) -> dict[str, Sighting]:
        """The first fault of each kind. `world` is the trial's, where that has been indexed already."""
        seen: dict[str, Sighting] = {}
        deque(self.follow(trial, seen, world), maxlen=0)
        return seen

    def follow(self, trial: Trial, seen: dict[str, Sighting], world: World | None = None) -> Iterator[Motion]:
        """A frame at a time, noting the first fault of each kind in `seen`."""
        motion = Motion.begin(trial.scene, self.mover, world)
        for frame in range(1, trial.frames + 1):
            if self.top_speed:
                wanted = (motion.driven(trial.scene.drive) + trial.scene.gravity / trial.fps) / trial.fps
                if self.top_speed.joined(Aabb.of(wanted)) != self.top_speed:
                    return
            motion = motion.advanced(trial.scene.drive, 1 / trial.fps, self.allow)
            for mark in motion.marks[len(motion.marks) - len(motion.faults) :]:
                if mark.fault.kind not in self.allow.kinds:
                    seen.setdefault(mark.fault.kind, Sighting(trial, frame, mark))
            yield motion
            if motion.fault and motion.fault.is_failure:
                return

    def explained(
        self, found: Sighting, title: str = "", world: World | None = None, view: View | None = None
    ) -> Explanation:
        """The trial is played again up to the fault, since the code may keep state."""
        fault, body, end, met, dt = found.mark
        earlier = self.follow(found.trial._replace(frames=found.frame - 1), {}, world) if self.mover.trace else ()
        calls = [*(call_of(motion, dt) for motion in earlier), Call(body, met.as_met_by(body), dt)]
        replay = Replay(calls, None if fault.is_failure else Move(end, ZERO))
        return explained(title, self.mover, replay, fault, self.allow, view)

    def blame(self, found: Sighting) -> Blame | None:
        """None if the frame had another fault when it was made again."""
        again = self.explained(found)
        return again.blame if again.fault and again.fault.kind == found.fault.kind else None

    def as_file(self, trial: Trial) -> SceneFile:
        method = self.mover.name if self.mover.name in METHODS else "exact"
        return SceneFile(trial.scene, method, trial.fps, str(self.allow))
