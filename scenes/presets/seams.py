"""A flat floor made of tiles, and a box that trips over the joints."""

from hitbench.collision import Aabb, Vec3

from ..model.drawing import Bar, Drawing, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import BODY, FAULT, MUTED, TEXT, WANTED
from ..simulation.body_preset import BodyPreset, BodyState

TILE, TILES = 2.0, 4


class Seams(BodyPreset):
    name = "seams"
    order = 220
    summary = "A box catches on the joints of a flat, tiled floor."
    hint = "It is stuck while a step is shorter than gravity's dip. Press = and it only stumbles; M cures it."
    method = "push-shortest"
    speed, replay_after = 3.0, 4.0
    parameters = (Parameter("gravity", 360.0, "units a second per second", (0, 1e5), (10, 1000), restarts=True),)

    def scene(self, settings: Settings) -> Scene:
        # The tile ahead comes first. Were the one underfoot met first, it would lift the box clear of the seam.
        tiles = [Aabb((TILE * i, -1, -1), (TILE * (i + 1), 0, 1)) for i in reversed(range(TILES))]
        return Scene(
            Aabb.around((0, 0, 0), (1, 1, 1)), Vec3(0.52, 0.5, 0), tiles, gravity=Vec3(0, -settings.gravity, 0)
        )

    def view(self, settings: Settings) -> View:
        return View.face_on(Aabb((-0.3, -1.2, -1), (TILE * TILES + 0.3, 3.5, 1)))

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        super().draw(state, settings, drawing)
        for mark in state.motion.marks:
            if mark.fault.kind == "snag":
                seam = TILE * round(mark.fault.position.x / TILE)
                drawing.line(Vec3(seam, 0, 1), Vec3(seam, -1, 1), FAULT, 3)
                drawing.label(Vec3(seam, -0.7, 1), "hidden face", FAULT, side=(1, 0))
        step, dip = abs(self.aimed(settings).x) * settings.dt, settings.gravity * settings.dt**2
        drawing.heading("Ways out of the next tile")
        for name, way, color in (("back", step, WANTED), ("up", dip, BODY)):
            bar = Bar(0, way / (max(step, dip) or 1), color)
            drawing.row(name, f"{way:.3f}", TEXT if way == min(step, dip) else MUTED, [bar])
