"""The swept AABB.

A moving box hits a still one when its offset enters their Minkowski difference, which is itself a box. That leaves a
ray against a box, which is the slab test (Ericson, Real-Time Collision Detection, section 5.5.8).
"""

from ..overlap.records import Feature
from ..shapes import Aabb
from ..vec import ZERO, Vec3
from .arc import Arc
from .records import Impact
from .slab_test import slab_test
from .swept_sat import sweep_polytopes


def swept_aabb(box: Aabb, obstacle: Aabb, motion: Arc, duration: float, slop: float) -> Impact | None:
    if motion.acceleration != ZERO:  # not a ray
        return sweep_polytopes(box, obstacle, motion, duration, slop)

    # The Minkowski difference. Measured from the box's center, it rounds just as the general sweep does.
    center, velocity = box.center, motion.velocity
    low, high = (obstacle.min - center) - (box.max - center), (obstacle.max - center) - (box.min - center)
    if min(high - low) <= 2 * slop:  # a box with no inside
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
