import random
import re
from fractions import Fraction

import pytest
from hypothesis import given

from hitbench.collision import Segment, Triangle, Vec3, cast
from support.cli import ROOT
from support.random_shapes import vector
from support.strategies import places, seeded, triangles


def solve_exactly(segment, triangle):
    """t, u and v by Gaussian elimination in fractions. None if the segment is parallel."""
    start, end, a, b, c = ([Fraction(x) for x in p] for p in (segment.start, segment.end, *triangle.points))
    rows = [[start[i] - end[i], b[i] - a[i], c[i] - a[i], start[i] - a[i]] for i in range(3)]
    for column in range(3):
        pivot = next((i for i in range(column, 3) if rows[i][column]), None)
        if pivot is None:
            return None
        rows[column], rows[pivot] = rows[pivot], rows[column]
        rows[column] = [value / rows[column][column] for value in rows[column]]
        for i in set(range(3)) - {column}:
            rows[i] = [value - rows[i][column] * top for value, top in zip(rows[i], rows[column], strict=True)]
    return [row[3] for row in rows]


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 1e6), (1e-120, 0), (1e120, 0)])
def test_hit_or_miss_is_exact_on_edges_corners_and_ends(scale, offset):
    rng, hits = random.Random(3), 0
    for case in range(500):
        a, b, c = (vector(rng, 2, case % 3 == 0) * scale + Vec3(offset, offset, 0.0) for _ in range(3))
        u, v = rng.choice([(rng.random(), 0), (0, 1), (0.3, 0.7), (rng.random(), rng.random())])
        target, way = a + (b - a) * u + (c - a) * v, vector(rng, 2, case % 3 == 0) * scale
        segment, triangle = Segment(target - way, target + way * rng.choice([0, 1, 1])), Triangle(a, b, c)
        found, tuv = cast(segment, triangle), solve_exactly(segment, triangle)
        inside = tuv is not None and min(tuv) >= 0 and tuv[0] <= 1 and tuv[1] + tuv[2] <= 1
        assert (found is not None) == inside, (segment, triangle)
        if found:
            assert found[:3] == pytest.approx([float(value) for value in tuv], abs=1e-8)
            hits += 1
    assert 100 < hits < 400


@seeded
@given(places, places, triangles)
def test_the_barycentric_coordinates_solve_the_equation(start, end, triangle):
    found, tuv = cast(Segment(start, end), triangle), solve_exactly(Segment(start, end), triangle)
    if tuv is None or min(tuv) < 0 or tuv[0] > 1 or tuv[1] + tuv[2] > 1:
        assert found is None
    else:
        assert found[:3] == pytest.approx([float(value) for value in tuv], abs=1e-8)


def test_the_manual_gives_the_formula_that_cast_uses():
    page = (ROOT / "docs" / "source-texts.md").read_text(encoding="utf-8")
    a, b, c = Vec3(0.1, 0.2, -0.3), Vec3(4.7, 0.3, 0.1), Vec3(0.3, -0.9, 4.1)
    names = {"a": a, "b": b, "c": c, "start": Vec3(1.1, 1.3, 1.7), "end": Vec3(0.9, -3.1, 1.3)}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert cast(Segment(names["start"], names["end"]), Triangle(a, b, c))[:3] == tuple(names[name] for name in "tuv")


def test_the_normal_faces_the_start_and_parallel_segments_miss():
    floor = Triangle((0, 0, 0), (4, 0, 0), (0, 0, 4))
    assert cast(Segment((1, 1, 2), (1, -3, 2)), floor) == (0.25, 0.25, 0.5, (1, 0, 2), (0, 1, 0))
    assert cast(Segment((1, -1, 2), (1, 3, 2)), floor).normal == (0, -1, 0)
    assert cast(Segment((-1, 0, 1), (5, 0, 1)), floor) is None
