"""A ball pressed into a narrowing gap, where each push out of one wall is a push into the other."""

from hitbench.collision import Aabb, Obb, Sphere, Vec3, turned_axes
from hitbench.collision.vec import ZERO

from ..model.drawing import View
from ..model.scene import Scene
from ..model.settings import Parameter, Settings
from ..simulation.body_preset import BodyPreset

TIP = Vec3(5.0, 0.0, 0.0)
LENGTH, THICKNESS = 10.0, 0.6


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
        return Scene(Sphere(ZERO, 0.8), Vec3(-4.5, 0.9, 0), walls)

    def view(self, settings: Settings) -> View:
        return View.face_on(self.scene(settings).bounds.joined(Aabb((-6, -3, -1), (6, 3, 1))))
