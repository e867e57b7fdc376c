import itertools
import random

import pytest

from hitbench.collision import Aabb, Hull, Segment, Sphere, Triangle, Vec3, contact, distance
from hitbench.collision.overlap import epa, gjk
from hitbench.collision.overlap.minkowski import Difference
from hitbench.collision.overlap.narrow_phase import contact_planes
from support import degenerate
from support.random_shapes import KINDS, shape, vector
from support.reference import Forbidden

CUBE = Hull(itertools.product((0, 1), repeat=3))


def test_a_sample_of_degenerate_pairs():
    glancing_rays, centers_at_corners = [1002707, 1010495, 1020030, 1031384], [1003957, 1030060]
    seeds = [*range(300), *glancing_rays, *centers_at_corners]
    assert [answer for seed in seeds for answer in degenerate.judge_pair(seed)[1]] == []


def test_the_sample_notices_a_loose_tolerance(monkeypatch):
    monkeypatch.setattr("hitbench.collision.overlap.minkowski.ROUNDING", 1e-7)
    assert any(degenerate.judge_pair(seed)[1] for seed in range(320))


@pytest.mark.parametrize("kinds", list(itertools.combinations_with_replacement(KINDS, 2)), ids="-".join)
def test_the_distance_and_the_closest_points_of_every_pair(kinds):
    rng = random.Random(str(kinds))
    for case in range(12):
        a, b = (shape(rng, kind, vector(rng, 2, case % 2), lattice=case % 2) for kind in rng.sample(kinds, 2))
        gap, on_a, on_b = distance(a, b)
        assert gap == pytest.approx(max(0, Forbidden(a, b).distance()), abs=1e-9)
        assert gap == pytest.approx((on_a - on_b).length(), abs=1e-12)
        assert all(Forbidden(Sphere(point, 0), each).distance() < 1e-6 for point, each in ((on_a, a), (on_b, b)))


def test_a_bare_point_has_a_distance():
    assert distance((4, 5, 1), CUBE) == (5, (4, 5, 1), (1, 1, 1))


@pytest.mark.parametrize(
    ("x", "enough", "ending"), [(0.5, 9, "ENCLOSED"), (1, 9, "ENCLOSED"), (3, 9, "CONVERGED"), (3, 1, "SEPARATED")]
)
def test_each_way_that_gjk_ends(x, enough, ending):
    assert gjk.gjk(Difference(CUBE.moved(Vec3(x, 0.25, 0.0)), CUBE), enough).ending.name == ending


@pytest.mark.parametrize(
    ("a", "b", "ending", "depth"),
    [
        (CUBE, CUBE, "SURFACE", 1),
        (Segment((0, 1, 0), (2, 1, 0)), Triangle((1, 0, 0), (3, 0, 0), (1, 3, 0)), "FLAT", 0),
    ],
)
def test_each_way_that_epa_ends(a, b, ending, depth):
    found = next(epa.epa(difference := Difference(a, b), gjk.gjk(difference).simplex))
    assert (found.ending.name, found.depth) == (ending, depth)


@pytest.mark.parametrize("offset", [(1, 0.5, 0.5), (1, 1, 0.5), (1, 1, 1), (1.001, 0.999, 0)])
def test_a_hull_touches_along_the_planes_that_its_box_does(offset):
    found, boxes = (contact_planes(each.moved(Vec3(*offset)), each, -0.01) for each in (CUBE, CUBE.bounds))
    assert {(round(gap, 9), normal) for gap, normal, _ in found} == {(round(gap, 9), n) for gap, n, _ in boxes}


def test_a_hull_of_many_points():
    rng = random.Random(1)
    ball = Hull(vector(rng).normalized() for _ in range(600))
    floor = Aabb((-5, -5, -5), (5, -0.5, 5))
    assert contact(ball, floor)[:2] == (pytest.approx(-0.5 - min(point.y for point in ball.points)), (0, 1, 0))
