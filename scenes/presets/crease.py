"""A ball pressed into a narrowing gap, where each push out of one wall is a push into the other."""

import math

from hitbench.collision import Aabb, Obb, Sphere, Vec3, contact, turned_axes
from hitbench.collision.vec import AXES, ZERO

from ..model.drawing import Bar, Drawing, View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..palette import FAULT, MUTED
from ..referee.faults import measure
from ..simulation.body_preset import BodyPreset, BodyState

TIP = Vec3(5.0, 0.0, 0.0)
LENGTH, THICKNESS, RADIUS = 10.0, 0.6, 0.8
_VISIBLE = 0.001  # a depth of less than a pixel
_HATCHES = 24


class Crease(BodyPreset):
    name = "crease"
    order = 240
    summary = "Two walls that meet at an angle: pushing out of one pushes into the other."
    hint = "Press = and the ball is squeezed deeper into a wall. Press M until the method is exact, and it holds."
    method = "sphere-overlap"
    speed, replay_after = 12.0, 3.0
    parameters = (Parameter("angle", 36.0, "degrees between the walls", (20, 120), restarts=True),)

    def scene(self, settings: Settings) -> Scene:
        walls = []
        for side in (1, -1):
            along, up, _ = axes = turned_axes((0, 0, side * settings.angle / 2))
            center = TIP - along * (LENGTH / 2 - 0.5) - up * (side * THICKNESS / 2)
            walls.append(Obb(center, (LENGTH / 2, THICKNESS / 2, 1 - side / 500), axes))
        return Scene(Sphere(ZERO, RADIUS), Vec3(-4.5, 0.9, 0), walls)

    def view(self, settings: Settings) -> View:
        """Close to where the ball ends up, and level, so that the walls are seen edge on."""
        rest = TIP.x - RADIUS / math.sin(math.radians(settings.angle / 2))
        return View(Aabb((rest - 2.6, -1.5, -1), (max(TIP.x + 0.6, rest + 2.6), 1.5, 1)), 0.0, 0.0, flat=True)

    def draw(self, state: BodyState, settings: Settings, drawing: Drawing) -> None:
        ball = state.motion.body.shape
        sunk = [found for wall in state.motion.world.solids if (found := contact(ball, wall.shape))]
        if sunk := [found for found in sunk if found.depth > _VISIBLE]:
            drawing.hidden |= {"arrows", "trail"}
        super().draw(state, settings, drawing)
        drawing.heading("Depth of the ball in")
        for name, side in (("the upper wall", -1), ("the lower wall", 1)):
            depth = max((found.depth for found in sunk if found.normal.y * side > 0), default=0.0)
            drawing.row(name, f"{depth:.3f}", FAULT if depth else MUTED, [Bar(0, depth / (RADIUS / 4), FAULT)])
        for found in sunk if isinstance(ball, Sphere) else ():
            _draw_cap(drawing, ball.center, found.normal, found.depth)
            drawing.label(ball.center - found.normal * RADIUS, f"now {found.depth:.2f} deep", FAULT, side=(0, -1))
        if sunk and drawing.verdict and drawing.faults[-1].kind == "sink":
            entry = measure(state.motion.marks[-1].fault.size)
            drawing.verdict = f"It first sank {entry} deep. Each push out of one wall is a push into the other.", FAULT


def _draw_cap(drawing: Drawing, center: Vec3, normal: Vec3, depth: float) -> None:
    """The part of the ball that is inside a wall, hatched."""
    across, deepest = normal.cross(AXES[2]), min(depth, RADIUS)
    for part in range(_HATCHES):
        down = RADIUS - deepest * (1 - part / _HATCHES)
        half = across * math.sqrt(RADIUS**2 - down**2)
        drawing.line(center - normal * down - half, center - normal * down + half, FAULT, 2)
