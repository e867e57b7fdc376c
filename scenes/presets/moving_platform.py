"""Solids that move into a body: a piston from the side, and a lift from below."""

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Solid, World
from hitbench.collision.vec import ZERO

from ..model.drawing import Drawing, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import ACCENT
from ..simulation.body_preset import BodyPreset, BodyState

STILL = [Aabb((-1, -0.8, -1), (7, 0, 1)), Aabb((10, -0.8, -1), (10.6, 6, 1))]
# Each mover at one end of its track, the way to the other end, and how much of the time it waits at the first.
MOVERS = [
    (Aabb((-1, 0, -0.8), (1, 2.2, 0.8)), Vec3(7.2, 0.0, 0.0), 0.0),
    (Aabb((7, -0.5, -0.9), (10, 0, 0.9)), Vec3(0.0, 4.0, 0.0), 0.35),
]


class MovingPlatform(BodyPreset):
    name = "moving-platform"
    order = 250
    summary = "A piston and a lift. A method that only knows the body's own motion blames the wrong axis."
    hint = "The piston pops the box onto its top. Press M until the method is swept-box or exact, and it is pushed."
    method = "push-axes"
    speed, replay_after = 4.0, 8.0
    parameters = (
        Parameter("pace", 1.0, "how fast the solids move, as a multiple of speed", (0, 10), (0, 3), restarts=True),
    )

    def scene(self, settings: Settings) -> Scene:
        body = Aabb.around((0, 0, 0), (1, 1, 1))
        return Scene(body, Vec3(3.5, 0.5, 0), _solids(0.0, 0.0, settings.dt), gravity=Vec3(0, -30, 0))

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((-1.2, -0.8, -1), (10.8, 6, 1)))

    def cruise(self, state: BodyState, settings: Settings) -> Vec3:
        return self.aimed(settings) if state.steered else ZERO

    def world(self, state: BodyState, settings: Settings) -> World:
        pace = settings.speed * settings.pace
        return World(_solids(state.motion.time * pace, pace * settings.dt, settings.dt), settings.dt)

    def changed(self, state: BodyState, settings: Settings, name: str) -> BodyState:
        return self.start(settings) if name == "speed" else super().changed(state, settings, name)

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        for solid in state.motion.world.solids:
            if solid.moves:
                front = solid.shape.center.with_axis(2, 1)
                drawing.arrow(front, front + solid.velocity.normalized() * 0.7, ACCENT)


def _solids(travel: float, step: float, dt: float) -> list[Solid]:
    """As a frame begins in which the movers go `step` farther. They turn round at the ends of their tracks."""
    solids = [Solid(box) for box in STILL]
    for beat, (box, track, waits) in enumerate(MOVERS):  # one is out while the other is back
        waves = (1 - abs((far / 7.2 + beat) % 2 - 1) for far in (travel, travel + step))
        before, after = (max(0.0, wave - waits) / (1 - waits) for wave in waves)
        solids.append(Solid(box.moved(track * before), track * ((after - before) / dt)))
    return solids
