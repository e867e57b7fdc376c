"""After hit_2d_box_response.exe: what should a box do once it has hit?"""

import math
from dataclasses import replace

from hitbench.collision import Aabb, Vec3

from ..model.drawing import Drawing, View
from ..model.scene import Scene
from ..model.settings import Settings
from ..palette import FAULT, MUTED, faded
from ..referee import Fault
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.motion import Mark
from ..simulation.preset import Controls

SIZE = 1.0
THIN_WALL = Aabb((7, 0, -1), (7.25, 4.5, 1))
THICK_WALL = Aabb((12, 0, -1), (13.5, 6, 1))
BACK_WALL = Aabb((-0.5, 0, -1), (0, 6, 1))
FLOOR = Aabb((-0.5, -0.8, -1), (13.5, 0, 1))
CEILING = Aabb((-0.5, 6, -1), (13.5, 6.4, 1))

FLUSH = THIN_WALL.min.x - SIZE / 2
"""Where the box's center is when it touches the thin wall."""
PAUSE = 1.6
"""Seconds to look at the result before the approach replays."""
MOST_GAPS = 6


class BoxResponse(BodyPreset):
    name = "box-response"
    order = 210
    summary = "A box against walls thick and thin: gaps, sticking, flinging and tunneling."
    hint = "Press = a few times: the gap grows, until the box goes through. X turns it, M tries the next method."
    method = "stop"
    speed = 18.0

    def scene(self, settings: Settings) -> Scene:
        start, _ = _approach(self.aimed(settings) * settings.dt, settings.fps)
        solids = [FLOOR, THIN_WALL, THICK_WALL, BACK_WALL, CEILING]
        return Scene(Aabb.around((0, 0, 0), (SIZE, SIZE, SIZE)), Vec3(start, SIZE / 2, 0), solids)

    def view(self, settings: Settings) -> View:
        return View.face_on(FLOOR.joined(CEILING))

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        _, steps = _approach(self.aimed(settings) * settings.dt, settings.fps)
        if state.motion.time >= (steps + 1) * settings.dt + PAUSE:
            return replace(self.replayed(state, settings), notes=state.notes)
        return state

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        state = super().step(state, settings, controls)
        fault, gaps = state.motion.fault, dict(state.notes or ())
        is_new = not state.steered and settings.speed not in gaps
        if is_new and fault and fault.kind == "gap" and fault.position.x < FLUSH:
            return replace(state, notes=(*gaps.items(), (settings.speed, fault))[-MOST_GAPS:])
        return state

    def changed(self, state: BodyState, settings: Settings, name: str) -> BodyState:
        if state.steered:
            return super().changed(state, settings, name)
        return replace(self.start(settings), notes=state.notes if name == "speed" else None)

    def marks_shown(self, state: BodyState) -> tuple[Mark, ...]:
        """After a tunnel, the gap at the next wall would steal the show."""
        tunnels = tuple(mark for mark in state.motion.marks if mark.fault.kind == "tunnel")
        return tunnels if tunnels and not state.steered else state.motion.marks

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        drawing.label(Vec3(THIN_WALL.max.x, 4.1, 1), "thin wall, 0.25", MUTED, side=(1, 0))
        gaps: list[tuple[float, Fault]] = sorted(state.notes or ())
        for row, (speed, fault) in enumerate(gaps):
            wall = Vec3(THIN_WALL.min.x, 2.0 + 0.45 * row, 0.5)
            short = wall - Vec3(fault.vector.x, 0, 0)
            is_current = speed == settings.speed
            drawing.measure(short, wall, FAULT if is_current else faded(FAULT, 0.7))
            drawing.label(short, f"speed {speed:g}: {fault.label}", FAULT if is_current else MUTED, (-1, 0))


def _approach(step: Vec3, fps: float) -> tuple[float, int]:
    """Where to start along x, and how many steps lead from there to the wall.

    A gap depends on where the last step happens to land, so a fixed start would show it jumping about as the speed
    rises. Starting from the worst place for each speed shows what that speed can do.
    """
    if step.x <= 0:
        return 3.5, math.ceil(fps / 2)
    leap = SIZE + THIN_WALL.max.x - THIN_WALL.min.x
    if step.y > 0:
        short = 0.0  # arriving flush shows the sticking by itself
    elif step.x > leap:
        short = min((step.x - leap) / 2, SIZE)
    else:
        short = 0.98 * step.x
    room = min(FLUSH - short - SIZE, step.x * fps, 1.5 * step.x / step.y if step.y > 0 else math.inf)
    steps = math.floor(room / step.x)
    return FLUSH - short - steps * step.x, steps
