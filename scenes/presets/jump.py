"""After hit_2d_box_response_jump.exe: change the velocity first, then the position."""

from dataclasses import replace
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.impact import Arc

from ..model.drawing import Bar, Drawing, View
from ..model.scene import Scene
from ..model.settings import Settings
from ..palette import BODY, GOOD, MUTED, TEXT
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.preset import Controls

GRAVITY = 360.0  # the source's 0.1 per frame per frame, at 60 frames a second
JUMP = 210.0
RATES = (10, 15, 30, 60, 120)


def _block(left: float, bottom: float, width: float, height: float) -> Aabb:
    return Aabb((left, bottom, -12), (left + width, bottom + height, 12))


LEVEL = [
    _block(-8, -14, 336, 14),
    _block(-8, 0, 8, 170),
    _block(320, 0, 8, 170),
    _block(140, 0, 56, 32),
    _block(226, 62, 94, 10),
    _block(236, 122, 84, 10),
]


class _Hop(NamedTuple):
    facing: float = 1.0
    launch: Arc | None = None
    top: float = 0.0


class Jump(BodyPreset):
    name = "jump"
    order = 410
    summary = "A small platformer: the stepped jump beside the true parabola."
    hint = "Arrows run and Space jumps. Lower the fps in the panel: the same jump gets lower."
    method = "push-axes"
    speed = 72.0
    jump_speed = JUMP

    def scene(self, settings: Settings) -> Scene:
        return Scene(Aabb.around((0, 0, 0), (12, 16, 12)), Vec3(18, 8, 0), LEVEL, gravity=Vec3(0, -GRAVITY, 0))

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((-8, -14, -12), (328, 170, 12)))

    def start(self, settings: Settings) -> BodyState:
        return replace(super().start(settings), notes=_Hop())

    def cruise(self, state: BodyState, settings: Settings) -> Vec3:
        facing: float = state.notes.facing
        return self.aimed(settings) * facing

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        """Hop along, and turn round at either end."""
        x, heading = state.motion.move.position.x, self.cruise(state, settings).x
        if (x > 308 and heading > 0) or (x < 12 and heading < 0):
            state = replace(state, notes=state.notes._replace(facing=-state.notes.facing))
        return self.act(state, settings)

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        state = super().step(state, settings, controls)
        hop, before = state.notes, state.motion.before
        if before and before.velocity.y == JUMP:
            hop = _Hop(hop.facing, Arc(before.position, before.velocity, before.acceleration), before.position.y)
        return replace(state, notes=hop._replace(top=max(hop.top, state.motion.move.position.y)))

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        true_height, launch = JUMP * JUMP / (2 * GRAVITY), state.notes.launch
        if launch:
            flight = 2 * JUMP / GRAVITY
            drawing.path((launch.at(flight * part / 48) for part in range(49)), GOOD, 1.5)
            drawing.label(launch.at(flight / 2) + Vec3(0, 9, 0), "true parabola", GOOD)

        drawing.heading("Height of the same jump")
        drawing.row("true", f"{true_height:.2f}", GOOD, [Bar(0, 1, GOOD)])
        for fps in sorted({*RATES, settings.fps}):
            height, now = _stepped_height(1 / fps), fps == settings.fps
            bar = Bar(0, height / true_height, BODY if now else MUTED)
            drawing.row(f"{fps:g} fps", f"{height:.2f}", TEXT if now else MUTED, [bar])
        if launch:
            drawing.row("this jump so far", f"{state.notes.top - launch.start.y:.2f}", BODY)


def _stepped_height(dt: float) -> float:
    """Gravity is taken off before the first step, so every step is a little short."""
    height, speed = 0.0, JUMP - GRAVITY * dt
    while speed > 0:
        height, speed = height + speed * dt, speed - GRAVITY * dt
    return height
