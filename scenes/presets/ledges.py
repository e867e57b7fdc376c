"""Faults that no single frame shows: a flag that flickers, a jump that outlasts a ceiling, and walking on air."""

from dataclasses import replace
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3

from ..model.drawing import Drawing, View
from ..model.scene import Scene
from ..model.settings import Settings
from ..palette import BODY, GOOD, MUTED, SOLID
from ..referee import Allow
from ..simulation.body_drawing import draw_body
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.motion import Motion
from ..simulation.preset import Controls

LEVEL = [
    Aabb((-0.5, -0.6, -0.6), (10, 0, 0.6)),
    Aabb((3, 1.9, -0.6), (7.5, 2.3, 0.6)),
    Aabb((10, -2.1, -0.6), (16.5, -1.5, 0.6)),
    Aabb((16, -1.5, -0.6), (16.5, 1.5, 0.6)),
]
BELOW = Vec3(0.0, -5.4, 0.0)
"""From the chosen method's level to the sound one's."""
JUMP_AT = 3.4
COYOTE_TIME = 0.1
FLAGS_SHOWN = 48


class _Twin(NamedTuple):
    motion: Motion
    airborne: float = 0.0
    """Seconds since it last stood, for which it may still jump."""
    flags: tuple[tuple[bool, bool], ...] = ()
    has_jumped: bool = False


class Ledges(BodyPreset):
    name = "ledges"
    order = 430
    summary = "A flickering grounded flag, a jump into a ceiling and coyote time, above a method that gets them right."
    hint = "Arrows walk and Space jumps, for both. The bars are the grounded flag on each frame."
    method = "naive-platformer"
    speed, jump_speed, replay_after = 4.0, 9.0, 5.0

    def scene(self, settings: Settings) -> Scene:
        return Scene(Aabb.around((0, 0, 0), (1, 1, 1)), Vec3(0.6, 0.5, 0), LEVEL, gravity=Vec3(0, -15, 0))

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((-0.5, -7.5, -0.6), (16.5, 3.2, 0.6)))

    def start(self, settings: Settings) -> BodyState:
        scene = self.scene(settings)
        lower = replace(scene, position=scene.position + BELOW, solids=[solid.moved(BELOW) for solid in LEVEL])
        return replace(super().start(settings), notes=_Twin(Motion.begin(lower, "push-axes")))

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        state = super().autopilot(state, settings)
        if state.notes.has_jumped or state.motion.move.position.x < JUMP_AT or not state.motion.move.grounded:
            return state
        return self.act(replace(state, notes=state.notes._replace(has_jumped=True)), settings)

    def act(self, state: BodyState, settings: Settings) -> BodyState:
        """Coyote time done right allows a late jump, and leaves the fall alone."""
        twin = state.notes
        if twin.airborne <= COYOTE_TIME:
            twin = twin._replace(motion=twin.motion.jumping(self.jump_speed), airborne=2 * COYOTE_TIME)
        return super().act(replace(state, notes=twin), settings)

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        state = super().step(state, settings, controls)
        twin = state.notes
        motion = twin.motion.advanced(state.motion.drive, settings.dt, Allow())
        flags = (*twin.flags[1 - FLAGS_SHOWN :], (state.motion.move.grounded, motion.move.grounded))
        airborne = 0.0 if motion.move.grounded else twin.airborne + settings.dt
        return replace(state, notes=twin._replace(motion=motion, airborne=airborne, flags=flags))

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        twin = state.notes
        for solid in twin.motion.world.solids:
            drawing.shape(solid.shape, SOLID)
        draw_body(drawing, twin.motion, settings.dt, GOOD)
        for lane, (name, color) in enumerate(((self.method_name(settings), BODY), ("push-axes", GOOD))):
            corner = Vec3(-0.5, -1.0, 0.6) + BELOW * lane
            drawing.label(corner, f"{name}, grounded:", color, side=(1, 0))
            for frame, flags in enumerate(twin.flags):
                foot = corner + Vec3(0.2 * frame + 0.1, -1.0, 0.0)
                height, tone = (0.5, color) if flags[lane] else (0.06, MUTED)
                drawing.line(foot, foot + Vec3(0.0, height, 0.0), tone, 3)
