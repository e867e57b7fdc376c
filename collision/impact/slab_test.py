"""The slab test: a ray against an axis-aligned box.

The box is where three slabs cross, one for each axis, so the ray is inside it from its last entry into a slab until
its first exit from one (Ericson, Real-Time Collision Detection, section 5.3.3).
"""

import math

from ..vec import AXES, ZERO, Vec3


def slab_test(low: Vec3, high: Vec3, velocity: Vec3, touching: bool = False) -> tuple[float, float, Vec3]:
    """When a ray from the origin enters a box and leaves it, and the normal where it enters. A miss leaves first.

    `touching` says whether a ray that runs along a face is in the box.
    """
    enter, leave, normal = -math.inf, math.inf, ZERO
    for axis, bottom, top, speed in zip(AXES, low, high, velocity, strict=True):
        if speed != 0:
            near, far = (bottom, top) if speed > 0 else (top, bottom)
            if near / speed > enter:
                enter, normal = near / speed, -axis if speed > 0 else axis
            leave = min(leave, far / speed)
        elif not (bottom <= 0 <= top if touching else bottom < 0 < top):  # parallel to this slab, and outside it
            leave = -math.inf
    return enter, leave, normal
