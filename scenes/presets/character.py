"""A capsule walks a course that has one of everything a character must cope with."""

from hitbench.collision import Aabb, Capsule, Obb, Shape, Vec3, turned_axes
from hitbench.collision.response import Solid, World
from hitbench.collision.vec import ZERO

from ..model.drawing import Drawing, View
from ..model.scene import Scene
from ..model.settings import Settings
from ..palette import MUTED
from ..simulation.body_preset import BodyPreset, BodyState


def _block(left: float, right: float, top: float, bottom: float = -1.0) -> Aabb:
    return Aabb((left, bottom, -1.2), (right, top, 1.2))


def _slope(start: Vec3, degrees: float, length: float) -> Obb:
    along, up, _ = axes = turned_axes((0, 0, degrees))
    return Obb(start + along * (length / 2) - up * 0.2, (length / 2, 0.2, 1.19), axes)


STILL: list[Solid | Shape] = [
    _block(-2, 16, 0),
    *(_block(2 + step, 3 + step + (step == 3), 0.4 * (step + 1), 0) for step in range(4)),
    _slope(Vec3(7, 1.6, 0), -24, 3.93),
    _block(25, 35, 0),
    _block(34, 35, 7, 0),
    Solid(_block(28, 34, 2.6, 2.45), one_way=True),
]
FERRY, CROSSING, FERRY_SPEED = _block(16, 19, 0, -0.4), 6.0, 3.0
SIGNS = {
    "steps": Vec3(4, -0.5, 1.2),
    "slope": Vec3(9, -0.5, 1.2),
    "platform": Vec3(20.5, -0.9, 1.2),
    "one-way": Vec3(31, 2.2, 1.2),
}


class Character(BodyPreset):
    name = "character"
    order = 440
    summary = "A capsule climbs steps, keeps to a slope, rides a platform and jumps up through another."
    hint = "Arrows walk and Space jumps. Press C to see plain exact on the same course."
    method = "character"
    speed, jump_speed, replay_after = 4.0, 14.0, 10.5

    def scene(self, settings: Settings) -> Scene:
        body = Capsule.upright(ZERO, 0.4, 1.8)
        return Scene(body, Vec3(0.6, 0.9, 0), [*STILL, _ferry(0.0, 1.0)], gravity=Vec3(0, -30, 0), max_slope=45)

    def view(self, settings: Settings) -> View:
        return View(Aabb((-2, -1, -1.2), (35, 7, 1.2)), yaw=-14, pitch=14, follows=Vec3(7.0, 3.6, 1.2))

    def world(self, state: BodyState, settings: Settings) -> World:
        return World([*STILL, _ferry(state.motion.time, settings.dt)], settings.dt)

    def cruise(self, state: BodyState, settings: Settings) -> Vec3:
        """It waits for the ferry, stands while that crosses, and walks off."""
        x, ferry = state.motion.move.position.x, state.motion.world.solids[-1].shape.bounds
        waits = 15.2 < x < 16 and ferry.min.x > 16.2
        rides = ferry.center.x < x < ferry.max.x < 24.8
        return ZERO if (waits or rides) and not state.steered else self.aimed(settings)

    def autopilot(self, state: BodyState, settings: Settings) -> BodyState:
        position = state.motion.move.position
        state = super().autopilot(state, settings)
        return self.act(state, settings) if position.x > 29 and position.y < 1 else state

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        for text, position in SIGNS.items():
            drawing.label(position, text, MUTED, side=(0, 0))


def _ferry(time: float, dt: float) -> Solid:
    """To and fro, with a rest at each end."""

    def along(when: float) -> float:
        return min(CROSSING, max(0.0, 8 - abs((when * FERRY_SPEED + 8.5) % 20 - 10)))

    return Solid(FERRY.moved(Vec3(along(time), 0.0, 0.0)), Vec3((along(time + dt) - along(time)) / dt, 0.0, 0.0))
