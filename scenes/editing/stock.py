"""What can be put into a scene, in sizes that suit its body, and where it lands."""

import math
from collections.abc import Callable

from hitbench.collision import Aabb, Capsule, Hull, Obb, Shape, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.response import Solid, World
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import AXES, ZERO

from ..formats.scene_file import SceneFile
from ..model.scene import Scene
from .shapes import moved, snapped, tidy

_RAMP = turned_axes((0, 0, 25))
_ROCK = [
    (-1, 0, -0.6), (-0.8, 0, 0.8), (0.7, 0, 1), (1, 0, -0.5), (0, 0, -1), (-0.6, 1.1, 0.3), (0.5, 0.9, 0.6),
    (0.2, 1.4, -0.3),
]  # fmt: skip
_PLACES_TRIED = 17

SOLIDS: dict[str, Callable[[float], Shape]] = {
    "box": lambda unit: Aabb.around((0, unit, 0), (unit, 2 * unit, 2 * unit)),
    # Its top face begins at the origin, so that a body meets no lip.
    "ramp": lambda unit: Obb((_RAMP[0] * 2 - _RAMP[1] * 0.1) * unit, Vec3(2, 0.1, 0.95) * unit, _RAMP),
    "sphere": lambda unit: Sphere((0, unit, 0), unit),
    "triangle": lambda unit: Triangle((0, 0, -unit), (0, 0, unit), (2 * unit, 2 * unit, 0)),
    "hull": lambda unit: Hull(tidy(Vec3(*point) * unit) for point in _ROCK),
}
"""Each stands on the origin."""
BODIES: dict[str, Callable[[float], Shape]] = {
    "box": lambda height: Aabb.around(ZERO, (height, height, height)),
    "sphere": lambda height: Sphere(ZERO, height / 2),
    "capsule": lambda height: Capsule.upright(ZERO, height / 4, height),
    "hull": lambda height: Hull(tidy((Vec3(*point) - Vec3(0, 0.7, 0)) * (height / 1.4)) for point in _ROCK),
    "point": lambda height: Sphere(ZERO, 0),
}

NEW = SceneFile(
    Scene(
        BODIES["box"](1.0),
        Vec3(-5.0, 0.5, 0.0),
        (Solid(Aabb.around((0, -0.5, 0), (16, 1, 4))), Solid(Aabb.around((7.5, 2.5, 0), (1, 5, 4)))),
        velocity=Vec3(6.0, 8.0, 0.0),
        gravity=Vec3(0.0, -20.0, 0.0),
    )
)


def unit_of(scene: Scene) -> float:
    """About the body's size, as 1, 2 or 5 times a power of ten."""
    size = 2 * scene.shape.bounds.half.largest() or scene.bounds.half.largest() / 8 or 1.0
    decade = 10.0 ** math.floor(math.log10(size))
    return min((step * decade for step in (1, 2, 5, 10)), key=lambda unit: abs(math.log(unit / size)))


def placed(kind: str, scene: Scene, sight: Aabb) -> Shape:
    """On the ground in the body's plane, at the free place nearest the middle of what is in sight."""
    unit, body = unit_of(scene), scene.shape.moved(scene.position)
    shape, world = SOLIDS[kind](unit), World([solid.shape for solid in scene.as_solids])
    crowd, slop = World([*world.solids, body]), SLOP * unit

    def standing(offset: float) -> Vec3:
        x = snapped(sight.center.x - shape.bounds.center.x + offset, unit / 2)
        above = Vec3(x, body.bounds.min.y + unit / 2, scene.position.z)
        ground = world.cast(Sphere(above, 0), -AXES[1], max(unit, above.y - sight.min.y))
        return tidy(above - AXES[1] * (ground.time if ground else unit / 2))

    def is_free(foot: Vec3) -> bool:
        bounds = shape.bounds.moved(foot)
        return not any(crowd.overlapping(Aabb(bounds.min.with_axis(1, foot.y), bounds.max), slop=slop))

    pace = 2 * sight.half.x / _PLACES_TRIED
    feet = (standing(pace * ((turn + 1) // 2) * (-1) ** turn) for turn in range(_PLACES_TRIED))
    return moved(shape, next(filter(is_free, feet), None) or standing(0.0))
