"""What becomes of the fraction of a pixel: cut off, or carried to the next frame."""

from dataclasses import replace
from typing import NamedTuple, Self

from hitbench.collision import Aabb, Vec3
from hitbench.collision.vec import ZERO

from ..model.drawing import Bar, Drawing, Pointed, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import BODY, FAULT, GOOD, MUTED, WANTED, faded
from ..referee import Allow
from ..simulation.body_drawing import draw_body
from ..simulation.body_preset import BodyPreset, BodyState
from ..simulation.motion import Mark, Motion
from ..simulation.preset import Controls

SIZE, MIDDLE, REACH = 16, 400, 190
ROWS = (114, 82, 40, 8)  # the heights of the four bodies' centers
FLOORS = [Aabb((MIDDLE - REACH, y - 11, -8), (MIDDLE + REACH, y - 8, 8)) for y in ROWS]


class _Runner(NamedTuple):
    motion: Motion
    sign: int
    remainder: float | None = None
    """None for one that is moved by the chosen method."""

    def advanced(self, speed: float, settings: Settings) -> Self:
        if self.remainder is None:
            drive, allow = Vec3(self.sign * speed, 0.0, 0.0), Allow.parse([settings.allow])
            return self._replace(motion=self.motion.advanced(drive, settings.dt, allow))
        owed = self.remainder + self.sign * speed * settings.dt
        pixels = round(owed)
        motion = self.motion.advanced(Vec3(pixels / settings.dt, 0.0, 0.0), settings.dt, Allow())
        return self._replace(motion=motion, remainder=owed - pixels)


class _Race(NamedTuple):
    others: tuple[_Runner, ...]
    wanted: float = 0.0


class SubPixel(BodyPreset):
    name = "sub-pixel"
    order = 420
    summary = "Whole pixels: cut the fraction off and left is faster than right. Carry it, and both are right."
    hint = "Press - until the top box no longer moves at all, while the others still do."
    method = "truncate"
    speed, replay_after = 96.0, 2.5

    def scene(self, settings: Settings) -> Scene:
        return Scene(Aabb.around(ZERO, (SIZE, SIZE, SIZE)), Vec3(MIDDLE, ROWS[0], 0), FLOORS)

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((MIDDLE - REACH, -8, -8), (MIDDLE + REACH, 140, 8)))

    def shared_parameters(self) -> list[Parameter]:
        shared = super().shared_parameters()
        return [replace(each, default="rounding=1.5") if each.name == "allow" else each for each in shared]

    def start(self, settings: Settings) -> BodyState:
        state = super().start(settings)

        def motion(row: int) -> Motion:
            scene = replace(state.motion.scene, position=Vec3(MIDDLE, ROWS[row], 0))
            return Motion.begin(scene, state.motion.mover if row == 1 else "none")

        return replace(
            state, notes=_Race((_Runner(motion(1), -1), _Runner(motion(2), 1, 0), _Runner(motion(3), -1, 0)))
        )

    def changed(self, state: BodyState, settings: Settings, name: str) -> BodyState:
        return self.start(settings)  # a race is fair only from the start

    def step(self, state: BodyState, settings: Settings, controls: Controls) -> BodyState:
        if abs(state.notes.wanted) > REACH * 0.7:
            state = replace(self.start(settings), steered=state.steered, cruising=state.cruising)
        state = super().step(state, settings, controls)
        speed = (state.motion.drive or ZERO).x
        others = tuple(runner.advanced(speed, settings) for runner in state.notes.others)
        return replace(state, notes=_Race(others, state.notes.wanted + speed * settings.dt))

    def marks_shown(self, state: BodyState) -> tuple[Mark, ...]:
        """The dashed outlines show the drift better than its mark does."""
        return tuple(mark for mark in state.motion.marks if mark.fault.kind != "drift")

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        wanted, method = state.notes.wanted, self.method_name(settings)
        drawing.line(Vec3(MIDDLE, 0, 8), Vec3(MIDDLE, ROWS[0] + SIZE, 8), faded(MUTED, 0.6), 1.2, dashed=True)
        drawing.heading(f"Pixels gone, of {abs(wanted):.1f}")
        for number, (motion, sign, remainder) in enumerate((_Runner(state.motion, 1), *state.notes.others)):
            place = motion.move.position
            gone, color = sign * (place.x - MIDDLE), BODY if remainder is None else GOOD
            name = f"{method if remainder is None else 'carried'}, {'right' if sign > 0 else 'left'}"
            if number:
                draw_body(drawing, replace(motion, marks=()), settings.dt, color)
            drawing.outline(motion.body.at(place.with_axis(0, MIDDLE + sign * wanted)), WANTED, 1.5, dashed=True)
            drawing.label(Vec3(MIDDLE - sign * 14, ROWS[number], 8), name, color, side=(-sign, 0))
            is_off = abs(gone - wanted) > 1
            drawing.row(name, f"{abs(gone):.0f}", FAULT if is_off else color, [Bar(0, abs(gone) / REACH, color)])
        if drift := next((mark.fault for mark in state.motion.marks if mark.fault.kind == "drift"), None):
            drawing.faults.append(Pointed(drift.kind, drift.label, state.motion.body.shape.bounds.grown(SIZE)))
            drawing.verdict = f"Each step is {abs(settings.speed) * settings.dt:.3g} px. {drift.happened}", FAULT
