"""After hit_2d_box_response_jump.exe: change the velocity first, then the position."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.impact import Arc

from ..model.drawing import Bar, Cloud, Drawing, View
from ..model.scene import Scene
from ..model.settings import Settings
from ..palette import BODY, GOOD, MUTED, OTHER, TEXT, Color
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.preset import Controls

GRAVITY = 360.0  # the source's 0.1 per frame per frame, at 60 frames a second
JUMP = 210.0
RATES = (10, 15, 30, 60, 120)
_MOST_DOTS = 150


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
    summary = "A small platformer: a jump taken in steps is lower than the true parabola, the more so at fewer fps."
    hint = "Arrows run and Space jumps. Lower the fps in the panel: the same jump gets lower."
    method = "push-axes"
    speed = 72.0
    jump_speed = JUMP

    def scene(self, settings: Settings) -> Scene:
        return Scene(Aabb.around((0, 0, 0), (12, 16, 12)), Vec3(18, 8, 0), LEVEL, gravity=Vec3(0, -GRAVITY, 0))

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((-8, -14, -12), (328, 170, 12)))._replace(follows=Vec3(100.0, 72.0, 12.0))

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
        drawing.hidden |= {"trail"}  # its outlines would hide the curves
        super().draw(state, settings, drawing)
        true_height, launch = JUMP * JUMP / (2 * GRAVITY), state.notes.launch
        if launch:
            flight = 2 * JUMP / GRAVITY
            drawing.path((launch.at(flight * part / 24) for part in range(25)), GOOD, 1.5)
            drawing.label(launch.at(flight / 2), f"true parabola: {true_height:.2f} high", GOOD)
            _draw_steps(drawing, launch, settings.fps, BODY, side=(1, 0))
            if settings.fps != RATES[0]:
                _draw_steps(drawing, launch, RATES[0], OTHER, side=(0, -1))

        drawing.heading("Height of the same jump")
        drawing.row("true", f"{true_height:.2f}", GOOD, [Bar(0, 1, GOOD)])
        for fps in sorted({*RATES, settings.fps}):
            height, now = max(_stepped_heights(fps)), fps == settings.fps
            bar = Bar(0, height / true_height, BODY if now else OTHER if fps == RATES[0] else MUTED)
            drawing.row(f"{fps:g} fps", f"{height:.2f}", TEXT if now else MUTED, [bar])
        if launch:
            drawing.row("this jump so far", f"{state.notes.top - launch.start.y:.2f}", BODY)


@lru_cache(maxsize=32)
def _stepped_heights(fps: float) -> list[float]:
    """Until it is back down. Gravity is taken off before the first step, so every step is a little short."""
    heights, speed = [0.0], JUMP
    while heights[-1] >= 0:
        speed -= GRAVITY / fps
        heights.append(heights[-1] + speed / fps)
    return heights[:-1]


def _draw_steps(drawing: Drawing, launch: Arc, fps: float, color: Color, side: tuple[int, int]) -> None:
    """A dot for each frame of the same jump, with nothing in its way."""
    heights, across = _stepped_heights(fps), launch.velocity.with_axis(1, 0) / fps
    frames = range(0, len(heights), 1 + len(heights) // _MOST_DOTS)
    places = [launch.start + across * frame + Vec3(0, heights[frame], 0) for frame in frames]
    is_coarse = fps < RATES[2]
    drawing.dots.append(Cloud(places, color, 7 if is_coarse else 3))
    if is_coarse:
        drawing.path(places, color, 1.2)
    at = max(places, key=lambda place: place.y) if side[1] else places[3 * len(places) // 4]
    drawing.label(at, f"{fps:g} fps: {max(heights):.2f}", color, side)
