"""Between vectors and the speeds and angles that a person types."""

import math
from collections.abc import Iterable

from hitbench.collision import Vec3
from hitbench.collision.shapes import sin_cos
from hitbench.collision.tolerances import PARALLEL

SPEEDS = (0.5, 1, 2, 3, 4, 6, 9, 12, 18, 24, 36, 48, 72, 96, 144, 192, 300, 450, 600, 900, 1500, 3000, 6000)
"""The rungs that the speed keys step along."""


def aim(direction: float, heading: float) -> Vec3:
    """The unit vector `direction` degrees from +x toward +y, then turned `heading` degrees about y."""
    (rise, run), (sin, cos) = sin_cos(direction), sin_cos(heading)
    return Vec3(run * cos + 0.0, rise, 0.0 - run * sin)


def angles_of(vector: Vec3) -> tuple[float, float]:
    """The direction and heading of a vector. A vector in the x-y plane has heading 0."""
    side = -1.0 if vector.x < 0 else 1.0
    run = side * math.hypot(vector.x, vector.z)
    heading = math.atan2(-side * vector.z, abs(vector.x))
    return math.degrees(math.atan2(vector.y, run)) + 0.0, math.degrees(heading) + 0.0


def rotation_of(axes: Iterable[Vec3]) -> Vec3:
    """The degrees from which `turned_axes` makes these axes, to 9 decimals. A mirrored box is the same box."""
    x, y, _ = axes
    level = math.hypot(x.x, x.y)
    if level > PARALLEL:
        angles = math.atan2(y.z, x.cross(y).z), math.atan2(-x.z, level), math.atan2(x.y, x.x)
    else:  # gimbal lock: the turns about x and z do the same
        angles = 0.0, math.atan2(-x.z, level), math.atan2(-y.x, y.y)
    return Vec3(*(round(math.degrees(angle), 9) + 0.0 for angle in angles))


def next_speed(speed: float, faster: bool) -> float:
    if faster:
        return float(next((rung for rung in SPEEDS if rung > speed), speed))
    return float(next((rung for rung in reversed(SPEEDS) if rung < speed), speed))
