"""The simplest test there is, and how speed defeats even that."""

import math
from typing import Any

from hitbench.collision import Aabb, Shape, Sphere, Vec3, contact, overlaps
from hitbench.collision.overlap import sphere_sphere
from hitbench.collision.response import Solid
from hitbench.collision.vec import ZERO

from ..model.drawing import Bar, Drawing, View
from ..model.scene import Scene
from ..model.settings import Settings
from ..palette import ACCENT, BODY, FAULT, GOOD, MUTED, TEXT, Color, faded
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.preset import Controls, Question
from ._pair import PAIR, around, parse_pair

RADIUS, OTHER_RADIUS = 0.8, 1.0
EDGE = 6.5


class SphereSphere(BodyPreset):
    name = "sphere-sphere"
    order = 120
    summary = "Distance against summed radii. Two fast spheres pass through each other unless swept."
    hint = "Press - to slow them until they collide, or M until the method is exact."
    method = "sphere-overlap"
    speed, fps = 12.0, 5.0
    parameters = (PAIR,)
    stepped_through = (sphere_sphere,)

    def scene(self, settings: Settings) -> Scene:
        if settings.pair:
            a, b = parse_pair(settings.pair, Sphere, Sphere)
            return Scene(Sphere(ZERO, a.radius), a.center, [b])
        # Both start a whole number of steps and a half from the middle, so that they cross between two frames.
        step = settings.speed * settings.dt
        start = step * (math.floor(EDGE / step - 0.5) + 0.5) if 0 < step < 2 * EDGE else EDGE
        other = Solid(Sphere((start, -0.1, 0), OTHER_RADIUS), Vec3(-settings.speed, 0.0, 0.0))
        return Scene(Sphere(ZERO, RADIUS), Vec3(-start, 0.1, 0), [other], self.aimed(settings), bounce=0.5)

    def view(self, settings: Settings) -> View:
        if settings.pair:
            a, b = parse_pair(settings.pair, Sphere, Sphere)
            side_on = math.degrees(math.atan2(a.center.z - b.center.z, b.center.x - a.center.x))
            return View(around(a, b).grown(0.5), side_on, 0.0, flat=True)
        return View.face_on(Aabb((-EDGE - 0.7, -3, -1), (EDGE + 0.7, 3, 1)))

    def start(self, settings: Settings) -> BodyState:
        return super().start(settings | {"method": "none"} if settings.pair else settings)

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        """A given pair holds still, since any method would part it."""
        return state if settings.pair else super().step(state, settings, controls)

    def question(self, state: BodyState, settings: Settings) -> Question | None:
        if not settings.pair:
            return None
        a, b = parse_pair(settings.pair, Sphere, Sphere)
        return Question(lambda: contact(a, b), lambda drawing, _: self.draw(state, settings, drawing))

    def cruise(self, state: BodyState, settings: Settings) -> None:
        return None

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        is_past = _other(state).center.x < -EDGE + settings.speed * settings.dt
        return self.replayed(state, settings) if is_past else state

    def is_lost(self, state: BodyState) -> bool:
        return super().is_lost(state) or _other(state).center.x < -2 * EDGE

    def changed(self, state: BodyState, settings: Settings, name: str) -> BodyState:
        return self.start(settings)

    def stats(self, state: BodyState, settings: Settings) -> dict[str, Any]:
        distance = (state.motion.move.position - _other(state).center).length()
        return super().stats(state, settings) | {"distance": distance}

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        motion = state.motion
        drawing.hidden |= {"trail", "arrows"}
        super().draw(state, settings, drawing)
        here, other = motion.move.position, _other(state)
        drawing.bodies.append(other)
        drawing.label(here + Vec3(0, motion.body.shape.margin, 0), "A", BODY)
        drawing.label(other.center + Vec3(0, other.margin, 0), "B", ACCENT)
        for mark in (mark for mark in motion.marks if mark.fault.kind == "tunnel"):
            others = mark.world.solids[0].shape, mark.world.ended().solids[0].shape
            for when, a, b in zip(("before", "after"), (mark.body.position, mark.end), others, strict=True):
                drawing.outline(b, faded(ACCENT, 0.8), 1.5, on_top=True)
                drawing.label(a - Vec3(0, OTHER_RADIUS + 0.2, 0), f"A {when}", FAULT, side=(0, -1))
                drawing.label(b.center - Vec3(0, OTHER_RADIUS, 0), f"B {when}", ACCENT, side=(0, -1))
        distance, below = (here - other.center).length(), Vec3(0, -2.2, 0)
        drawing.measure(here + below, other.center + below, TEXT)
        drawing.label((here + other.center) / 2 + below, f"distance {distance:.2f}", TEXT, side=(0, -1))
        for center in (here, other.center):
            drawing.line(center, center + below, faded(MUTED, 0.6), 1, dashed=True)

        reach = motion.body.shape.margin + other.margin

        def row(name: str, length: float, color: Color, bar: Color) -> None:
            drawing.row(name, f"{length:.2f}", color, [Bar(0, min(1, length / (2 * EDGE)), bar)])

        drawing.heading("They meet if distance ≤ radii")
        row("distance", distance, GOOD if distance <= reach else TEXT, TEXT)
        row("radii", reach, TEXT, BODY)
        if settings.pair:
            meet = overlaps(motion.body.shape, other)
            figures = f"{distance:.4f} {'≤' if meet else '>'} {reach:.4f}"
            drawing.verdict = (f"They meet: {figures}.", GOOD) if meet else (f"They are apart: {figures}.", FAULT)
            return
        drawing.heading("A frame can miss it if they")
        row("close in by", 2 * settings.speed * settings.dt, TEXT, TEXT)
        row("more than", 2 * reach, TEXT, BODY)


def _other(state: BodyState) -> Shape:
    return state.motion.world.solids[0].shape
