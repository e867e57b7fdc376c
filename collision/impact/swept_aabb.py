"""The swept AABB, and the slab test that it rests on.

A moving box hits a still one when its offset enters their Minkowski difference, which is itself a box. That leaves a
ray against a box. The box is where three slabs cross, one for each axis, so the ray is inside it from its last entry
into a slab until its first exit from one (Ericson, Real-Time Collision Detection, sections 5.3.3 and 5.5.8).
"""

import math

from ..overlap.records import Feature
from ..shapes import Aabb
from ..vec import AXES, ZERO, Vec3
from .arc import Arc
from .records import Impact
from .swept_sat import sweep_polytopes


def slab_test(low: Vec3, high: Vec3, velocity: Vec3) -> tuple[float, float, Vec3]:
    """When a ray from the origin enters a box and leaves it, and the normal where it enters. A miss leaves first."""
    enter, leave, normal = -math.inf, math.inf, ZERO
    for axis, bottom, top, speed in zip(AXES, low, high, velocity, strict=True):
        if speed != 0:
            near, far = (bottom, top) if speed > 0 else (top, bottom)
            if near / speed > enter:
                enter, normal = near / speed, -axis if speed > 0 else axis
            leave = min(leave, far / speed)
        elif not bottom < 0 < top:  # parallel to this slab, and outside it
            leave = -math.inf
    return enter, leave, normal


def swept_aabb(box: Aabb, obstacle: Aabb, motion: Arc, duration: float, slop: float) -> Impact | None:
    # The Minkowski difference. Measured from the box's center, it rounds just as the general sweep does.
    center, velocity = box.center, motion.velocity
    low, high = (obstacle.min - center) - (box.max - center), (obstacle.max - center) - (box.min - center)
    if motion.acceleration != ZERO or min(high - low) <= 2 * slop:  # not a ray, or a box with no inside
        return sweep_polytopes(box, obstacle, motion, duration, slop)

    # Only a move that gets deeper by `slop` is a hit. Without this, a box catches on the seams of its floor.
    depth = max(0.0, min(*-low, *high)) + slop
    inset = Vec3(depth, depth, depth)
    enter, leave, normal = slab_test(low + inset, high - inset, velocity)
    if not 0 <= enter < min(leave, duration):
        return None

    time = max(0.0, slab_test(low, high, velocity)[0])
    faces_touched = sum(gap >= -2 * slop for gap in (*(low - velocity * time), *(velocity * time - high)))
    feature: Feature = "face" if faces_touched == 1 else "corner" if faces_touched >= 3 else "edge"
    return Impact(time, normal, feature)
