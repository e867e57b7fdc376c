"""Between a velocity and the speed, direction and heading that a person types."""

import math

from hitbench.collision import Vec3
from hitbench.collision.shapes import sin_cos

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


def next_speed(speed: float, faster: bool) -> float:
    if faster:
        return float(next((rung for rung in SPEEDS if rung > speed), speed))
    return float(next((rung for rung in reversed(SPEEDS) if rung < speed), speed))
