"""Why boxes cannot do slopes: to a method that knows only upright boxes, a ramp is a wall."""

from hitbench.collision import Aabb, Obb, Shape, Vec3, turned_axes

from ..model.drawing import Drawing, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import FAULT, MUTED, WANTED
from ..simulation.body_preset import BodyPreset, BodyState

FOOT = Vec3(4.0, 0.0, 0.0)
LENGTH, THICKNESS = 7.0, 0.4


def _ramp(angle: float) -> Obb:
    along, up, across = turned_axes((0, 0, angle))
    return Obb(
        FOOT + along * (LENGTH / 2) - up * (THICKNESS / 2), (LENGTH / 2, THICKNESS / 2, 0.99), (along, up, across)
    )


class Slopes(BodyPreset):
    name = "slopes"
    order = 230
    summary = "A ramp that box methods take for a wall, and that exact climbs and stands on."
    hint = "Press M until the method is exact, and it climbs. Then let go on the ramp, and lower max_slope."
    method = "push-axes"
    speed, replay_after = 4.0, 3.5
    parameters = (
        Parameter("angle", 25.0, "the ramp's slope in degrees", (1, 60), restarts=True),
        Parameter("max_slope", 45.0, "the steepest ground that the body can stand on", (0, 90), restarts=True),
    )

    def scene(self, settings: Settings) -> Scene:
        solids: list[Shape] = [
            Aabb((-0.5, -0.8, -1), (13.5, 0, 1)),
            _ramp(settings.angle),
            Aabb((13, 0, -1), (13.5, 6, 1)),
        ]
        body = Aabb.around((0, 0, 0), (1, 1, 1))
        return Scene(body, Vec3(1, 0.5, 0), solids, gravity=Vec3(0, -30, 0), max_slope=settings.max_slope)

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((-0.5, -0.8, -1), (13.5, 6.5, 1)))

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        ramp = _ramp(settings.angle)
        drawing.label(ramp.center + Vec3(0.4, -0.5, 1), f"{settings.angle:g}°", MUTED, side=(1, 0))
        if state.motion.mover.body == "box":
            if state.motion.marks:
                drawing.verdict = (
                    "The box is stopped by the ramp's bounding box, which is all that this method sees.",
                    FAULT,
                )
            drawing.outline(ramp.bounds, WANTED, 1.3, dashed=True)
            drawing.label(
                ramp.bounds.center.with_axis(1, ramp.bounds.max.y + 0.2),
                f"the ramp as {self.method_name(settings)} sees it",
                WANTED,
            )
