"""The base of every preset in which one body meets solids. A subclass need only say what the scene is."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.response import METHODS, World
from hitbench.collision.vec import ZERO

from ..model.aim import aim
from ..model.drawing import Drawing, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..movers.registry import MethodParameter, mover_for
from ..referee import Allow
from .body_drawing import draw_motion
from .motion import Mark, Motion
from .preset import Controls, Frame, Preset

BROAD_PHASES = ("auto", "brute", "grid", "kd-tree", "sweep-and-prune", "bvh")
_READ_BY = {
    "bounce": {"exact", "swept-faces"},
    "max_bounces": {"exact", "swept-faces", "character"},
    "max_slope": {"exact", "character"},
}
_LOST_FOR = 1.0  # seconds out of the scene before a body comes back


@dataclass(frozen=True)
class BodyState:
    motion: Motion
    home: Aabb
    """Outside this, the body has left the scene."""
    steered: bool = False
    """Once someone has steered or dragged, the preset stops playing by itself."""
    cruising: bool = True
    """Whether the body goes along `direction` while no key is held."""
    away: float = 0.0
    notes: Any = None
    """Whatever a subclass needs to remember. It must be immutable."""


class BodyPreset(Preset[BodyState]):
    method = "exact"
    method_parameter = "method"
    jump_speed = 0.0
    """What Space gives a body on the ground. By default, enough to rise three times its size."""
    replay_after: float | None = None
    """In seconds, until someone steers."""
    comes_back = True

    @abstractmethod
    def scene(self, settings: Settings) -> Scene:
        """The scene at its start. Called again at each replay."""

    def cruise(self, state: BodyState, settings: Settings) -> Vec3 | None:
        """The drive while no key is held, or None to let the body fly."""
        return self.aimed(settings)

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        """What the preset does by itself before each frame, until someone steers."""
        if self.replay_after is not None and state.motion.time >= self.replay_after:
            return self.replayed(state, settings)
        return state

    def world(self, state: BodyState, settings: Settings) -> World | None:
        """The solids for the next frame, where they do not simply keep the acceleration they began with."""
        return None

    def act(self, state: BodyState, settings: Settings) -> BodyState:
        """Space: jump, or launch where there is nothing to jump against."""
        motion, body = state.motion, state.motion.body
        if body.acceleration == ZERO:
            return replace(state, motion=motion.kicked(self.aimed(settings)), cruising=True)
        if not motion.move.grounded:
            return state
        speed = self.jump_speed or (6 * body.size * body.acceleration.length()) ** 0.5
        return replace(state, motion=motion.jumping(speed))

    def is_quick_to_probe(self, settings: Settings) -> bool:
        return settings.method in METHODS

    def aimed(self, settings: Settings) -> Vec3:
        return aim(settings.direction, settings.heading) * float(settings.speed)

    def start(self, settings: Settings) -> BodyState:
        mover = mover_for(settings.method)
        scene = self.scene(settings)
        scene = scene if mover.takes(scene.body_kind) else scene.with_body_kind(mover.body)
        bounds = self.view(settings).bounds
        return BodyState(
            Motion.begin(scene, mover, scene.world(settings.broadphase)), bounds.grown(bounds.half.largest() / 4)
        )

    def replayed(self, state: BodyState, settings: Settings) -> BodyState:
        """From the start again, with the faults so far still marked."""
        fresh = self.start(settings)
        return replace(fresh, motion=replace(fresh.motion, marks=state.motion.marks))

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        if self.comes_back and self.is_lost(state):
            state = self.replayed(state, settings)
        if controls.steer != ZERO:
            state = replace(state, steered=True, cruising=False)
        if not state.steered:
            state = self.autopilot(state, settings)
        if controls.action or self._jumps_by_key(state, settings, controls):
            state = self.act(state, settings)

        drive = self.cruise(state, settings) if state.cruising else self._steering(state, settings, controls)
        motion = state.motion.advanced(drive, settings.dt, _allow(settings.allow), self.world(state, settings))
        at_home = state.home.joined(Aabb.of(motion.move.position)) == state.home
        return replace(state, motion=motion, away=0.0 if at_home else state.away + settings.dt)

    def _jumps_by_key(self, state: BodyState, settings: Settings, controls: Controls) -> bool:
        return controls.steer.y > 0 and state.motion.scene.gravity != ZERO and self.view(settings).flat

    def _steering(self, state: BodyState, settings: Settings, controls: Controls) -> Vec3:
        right, up, toward = controls.steer
        if state.motion.scene.gravity != ZERO:  # up and down are gravity's, so those keys walk into the scene
            up, toward = 0.0, toward if self.view(settings).flat else toward - up
        return Vec3(right, up, toward).normalized() * float(settings.speed)

    def changed(self, state: BodyState, settings: Settings, name: str) -> BodyState:
        if name in ("direction", "heading"):
            return replace(state, cruising=True)
        mover = mover_for(settings.method)
        if name == "method" and state.steered and mover.takes(state.motion.scene.body_kind):
            return replace(state, motion=replace(state.motion, mover=mover, step=mover.reset(), marks=(), history=()))
        return super().changed(state, settings, name)

    def report(self, state: BodyState, settings: Settings) -> Frame:
        motion = state.motion
        return Frame(motion.move.position, motion.move.velocity, motion.faults)

    def stats(self, state: BodyState, settings: Settings) -> dict[str, Any]:
        move = state.motion.move
        return {"contacts": len(move.contacts), "grounded": bool(move.grounded), "crushed": move.crushed}

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        draw_motion(drawing, replace(state.motion, marks=self.marks_shown(state)), settings.dt)

    def marks_shown(self, state: BodyState) -> tuple[Mark, ...]:
        """The faults to point out, the latest last."""
        return state.motion.marks

    def view(self, settings: Settings) -> View:
        return View(self.scene(settings).bounds)

    def handles(self, state: BodyState, settings: Settings) -> Sequence[Shape]:
        return [state.motion.body.shape]

    def dragged(self, state: BodyState, settings: Settings, handle: int, center: Vec3) -> BodyState:
        return replace(state, motion=state.motion.placed(center), steered=True, cruising=False, away=0.0)

    def ignored(self, settings: Settings) -> list[str]:
        """Of a user's code, nothing is known."""
        return [name for name, readers in _READ_BY.items() if settings.method in METHODS.keys() - readers]

    def is_lost(self, state: BodyState) -> bool:
        return state.away >= _LOST_FOR

    def shared_parameters(self) -> list[Parameter]:
        return [
            MethodParameter("method", self.method, "how the body responds", choices=tuple(METHODS), restarts=True),
            *super().shared_parameters(),
            Parameter("broadphase", "auto", "how nearby solids are found", choices=BROAD_PHASES, restarts=True),
            Parameter("allow", "", "such as skin=0.01,gap"),
        ]

    def checked(self, values: Any) -> dict[str, Any]:
        checked = super().checked(values)
        _allow(checked.get("allow", ""))
        return checked


@lru_cache
def _allow(text: str) -> Allow:
    return Allow.parse([text])
