import math
import random

import pytest
from scipy.spatial import ConvexHull

from hitbench.collision import Aabb, Capsule, Obb, Sphere, Vec3, turned_axes
from hitbench.collision.vec import AXES, ZERO
from hitbench.scenes.explain.section import Plane, clipped

XY = Plane(ZERO, AXES[0], AXES[1], 0.1)


def area(polygon):
    return ConvexHull(polygon).volume if len(polygon) > 2 else 0.0


def test_sections_have_the_areas_that_formulas_give():
    assert area(XY.section(Sphere((3, 1, 0.6), 1))) == pytest.approx(math.pi * 0.64, rel=1e-3)
    assert area(XY.section(Capsule((0, 0, 0), (0, 2, 0), 0.5))) == pytest.approx(2 + math.pi / 4, rel=1e-3)
    assert area(XY.section(Obb(ZERO, (1, 1, 1), turned_axes((0, 45, 0))))) == pytest.approx(4 * 2**0.5)
    assert XY.section(Aabb((0, 0, 0.1), (1, 1, 2))) == []  # beside the body, and only touching it


def test_clipping_two_boxes_leaves_their_common_part():
    rng = random.Random(5)
    for _ in range(100):
        a, b = (Aabb.around(Vec3(rng.random(), rng.random(), 0), [rng.uniform(0.1, 1) for _ in "xyz"]) for _ in "ab")
        sides = [max(0, min(a.max[k], b.max[k]) - max(a.min[k], b.min[k])) for k in (0, 1)]
        assert area(clipped(XY.section(a), XY.section(b))) == pytest.approx(math.prod(sides))
