import itertools
import random

import pytest
from hypothesis import given

from hitbench.collision import Aabb, Obb, Segment, Sphere, Triangle, Vec3, contact, overlaps, turned_axes
from support.random_shapes import KINDS, shape, vector
from support.reference import Forbidden
from support.strategies import seeded, shapes, solids


@pytest.mark.parametrize("kinds", list(itertools.combinations_with_replacement(KINDS, 2)), ids="-".join)
def test_every_pair_agrees_with_the_minkowski_difference(kinds):
    rng, answers = random.Random(str(kinds)), set()
    for case in range(120):
        lattice = case % 2 == 1
        a, b = (shape(rng, kind, vector(rng, 0.8, lattice), lattice=lattice) for kind in kinds)
        if kinds == ("segment", "segment") and lattice:  # in space, two segments all but never meet
            a, b = (Segment(s.start.with_axis(2, 0), s.end.with_axis(2, 0)) for s in (a, b))
        distance = Forbidden(a, b).distance()
        if abs(distance) > 1e-9 or not any(isinstance(s, Obb) for s in (a, b)):
            assert overlaps(a, b) == overlaps(b, a)
        if abs(distance) > 1e-9 or (lattice and {*kinds} <= {"aabb", "segment", "triangle"}):
            assert overlaps(a, b) == (distance < 1e-9), (a, b)
        answers.add(overlaps(a, b))
        for one, other in ((a, b), (b, a)) if distance < -1e-9 else ():
            found = contact(one, other)
            assert found.depth == pytest.approx(-distance, abs=1e-9), (one, other)
            assert Forbidden(one, other).distance(found.normal * (found.depth + 1e-6)) > 0, (one, other)
            assert all(Forbidden(Sphere(found.point, 0), s).distance() < 1e-6 for s in (a, b)), (one, other)
    assert answers == {True, False}


@seeded
@given(solids, shapes)
def test_the_penetration_depth_is_the_least_move_that_parts_them(a, b):
    for one, other in ((a, b), (b, a)):
        zone, found = Forbidden(one, other), contact(one, other)
        if found:
            assert found.depth == pytest.approx(-zone.distance(), abs=1e-9)
            assert zone.distance(found.normal * found.depth) == pytest.approx(0, abs=1e-9)
        else:
            assert zone.distance() > -1e-9


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Aabb((0, 0, 0), (1, 1, 1)), Aabb((1, 1, 1), (2, 2, 2))),
        (Sphere((0, 0, 0), 2), Sphere((3, 4, 0), 3)),
        (Sphere((4, 5, 0), 5), Aabb((0, 0, 0), (1, 1, 1))),
        (Obb((0, 0, 0), (1, 1, 1), turned_axes((0, 30, 0))), Aabb((-5, 1, -5), (5, 2, 5))),
        (Segment((0, 0, 0), (2, 2, 2)), Segment((0, 2, 1), (2, 0, 1))),
        (Segment((1, 1, 0), (1, 1, 5)), Triangle((0, 0, 0), (2, 0, 0), (0, 2, 0))),
        (Segment((-1, 1, 0), (1, -1, 0)), Triangle((0, 0, 0), (2, 0, 0), (0, 2, 0))),
        (Triangle((0, 0, 0), (1, 0, 0), (2, 0, 0)), Segment((2, 0, 0), (3, 0, 0))),
    ],
)
def test_touching_counts_and_a_hair_more_does_not(a, b):
    assert overlaps(a, b) and contact(a, b).depth == pytest.approx(0, abs=1e-12)
    away = (a.center - b.center + Vec3(0.0, 0.0, 0.1) * isinstance(a, Segment)).normalized() * 1e-9
    assert not overlaps(a.moved(away + Vec3(1e-10, 0.0, 0.0)), b)


@pytest.mark.parametrize("twist", [0, 1e-15, 1e-12, 1e-9, 1e-6])
def test_boxes_with_parallel_edges_are_not_parted_by_noise(twist):
    rng = random.Random(1)
    for _ in range(200):
        turn = vector(rng, 180)
        a = Obb(vector(rng, 0.4), (1, 2, 3), turned_axes(turn))
        assert overlaps(a, Obb(vector(rng, 0.4), (1, 1, 1), turned_axes(turn + vector(rng, twist))))
