"""A short cut past the rules for the commonest faults of a trace: a rect that stops short of its move, in free space.

It names only the clear cases, and names them as `lost_motion` does. Whatever is near a limit is left to the rules.
"""

import math

from hitbench.collision import Vec3
from hitbench.collision.impact.slab_test import slab_test
from hitbench.collision.tolerances import SLOP, SLOP_ROUNDING

from ..model.rects import Pair, Rect, RectMove, grown, overlapping, span
from .faults import Fault
from .tolerances import CLEAR_OF_A_SEAM, PRESS, TOLERANCE


def fallen_short(asked: RectMove, to: Pair) -> Fault | None:
    """For code that is allowed no lengths. None says nothing about the move."""
    (x, y, w, h), (dx, dy), size = asked.rect, asked.move, asked.size
    tolerance, noise, lost = TOLERANCE * size, SLOP * size / 2, [dx - (to[0] - x), dy - (to[1] - y)]
    is_short = all(min(0, way) - noise <= part <= max(0, way) + noise for part, way in zip(lost, (dx, dy), strict=True))
    if not is_short or SLOP_ROUNDING * (abs(x) + abs(y) + asked.speed) > noise:
        return None

    clear, end, covered = CLEAR_OF_A_SEAM * tolerance, (*to, w, h), span([asked.rect, (*to, w, h)])
    for solid in overlapping(grown(covered, clear), asked.solids):
        gaps = [max(solid[i] - covered[i] - covered[i + 2], covered[i] - solid[i] - solid[i + 2]) for i in (0, 1)]
        if abs(max(gaps)) > noise or min(gaps) > -clear or min(solid[2:]) < clear:  # not flush with a face
            return None
        axis = gaps.index(max(gaps))
        if (solid[axis] - covered[axis]) * lost[axis] > 0:
            lost[axis] = 0.0
    if (length := math.hypot(*lost)) < clear:
        return None

    place, vector = asked.center_at(to), asked.vector(lost[0], lost[1], 0.0)
    if not overlapping(grown(asked.rect, asked.speed + tolerance), asked.solids):
        return Fault("drift", length, place, vector)
    way, reach = Vec3(lost[0] / length, lost[1] / length, 0.0), length + PRESS * tolerance
    ahead = overlapping(span([end, (to[0] + way.x * reach, to[1] + way.y * reach, w, h)]), asked.solids)
    thin = grown(end, -tolerance - 2 * noise)  # it picks the solid, so that a graze does not count
    gap = min((_entry(end, way, solid) for solid in ahead if _entry(thin, way, solid) < reach), default=None)
    return Fault("stick", length, place, vector) if gap is None else Fault("gap", gap, place, vector * (gap / length))


def _entry(rect: Rect, way: Vec3, solid: Rect) -> float:
    """How far the rect goes before it enters the solid."""
    (x, y, w, h), (left, top, width, height) = rect, solid
    low, high = Vec3(left - x - w, top - y - h, -1.0), Vec3(left + width - x, top + height - y, 1.0)
    enter, leave, _ = slab_test(low, high, way)
    return enter if 0 <= enter < leave else math.inf
