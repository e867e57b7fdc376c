import itertools
import math
import pickle
import random

import numpy as np
import pytest
from scipy.spatial import ConvexHull, HalfspaceIntersection

from hitbench.collision import Hull, Vec3, turned_axes
from support.random_shapes import direction, shape, vector

CUBE = list(itertools.product((0, 1), repeat=3))
SQUARE = [(0, 0, 0), (2, 0, 0), (2, 0, 2), (0, 0, 2), (1, 0, 1)]


def clouds():
    rng = random.Random(1)
    ring = [(math.cos(i * math.tau / 40), math.sin(i * math.tau / 40)) for i in range(40)]
    turned = np.array(turned_axes((10, 20, 30)))
    lattice, barrel = list(itertools.product(range(4), repeat=3)), [(x, y, z) for x, y in ring for z in (0, 1)]
    yield from ([vector(rng) for _ in range(count)] for count in (4, 5, 20, 300))
    yield [direction(rng) for _ in range(400)]
    yield from (lattice * 2, lattice @ turned, barrel, barrel @ turned, [*barrel[::2], (0, 0, 5)] @ turned)


@pytest.mark.parametrize("points", list(clouds()))
def test_the_surface_is_closed_and_holds_what_qhull_finds(points):
    hull, points = Hull(points), np.array(points, float)
    triangles = hull.triangles()
    assert sum(t.a.dot(t.b.cross(t.c)) for t in triangles) / 6 == pytest.approx(ConvexHull(points).volume, rel=1e-12)
    sides = [(a, b) for facet in hull.mesh.facets for a, b in itertools.pairwise([*facet.corners, facet.corners[0]])]
    assert sorted(sides) == sorted({(b, a) for a, b in sides})
    assert max(hull.face_toward(Vec3(*point))[0] for point in points) < 1e-14
    for way in np.random.default_rng(1).normal(size=(20, 3)):
        assert np.dot(hull.support(Vec3(*way)), way) == pytest.approx((points @ way).max(), abs=1e-13)


def test_only_true_edges_are_edges():
    assert len(Hull(CUBE).edges()) == len(Hull(CUBE @ np.array(turned_axes((10, 20, 30)))).edges()) == 12
    assert len(Hull(SQUARE).edges()) == 4


def test_a_flat_hull_has_two_sides():
    assert set(Hull(SQUARE).face_normals) == {(0, 1, 0), (0, -1, 0)}
    assert Hull(SQUARE).shrunk(0.1) == Hull(SQUARE)


def test_a_hull_is_its_points_as_given():
    points = [*CUBE, (0.1, 0.3, 0.7), CUBE[0]]
    hull = Hull(np.array(points))
    assert list(hull.points) == points
    assert {hull} == {hull.moved(Vec3(0.0, 0.0, 0.0)), pickle.loads(pickle.dumps(hull)), eval(repr(hull))}
    assert hull.moved(Vec3(2.0, 0.0, 0.0)) == Hull(np.add(points, (2, 0, 0))) != hull


@pytest.mark.parametrize("by", [0.02, -0.05])
def test_shrinking_moves_each_face_inward(by):
    rng = random.Random(2)
    for case in range(20):
        hull = shape(rng, "hull", vector(rng), size=10, lattice=case % 2)
        planes = ConvexHull(hull.points).equations + np.array([0, 0, 0, by])
        corners = HalfspaceIntersection(planes, np.array(hull.center)).intersections
        for way in (direction(rng) for _ in range(10)):
            assert hull.shrunk(by).extent(way)[1] == pytest.approx(corners.dot(way).max(), abs=1e-9)


@pytest.mark.parametrize(
    ("points", "told"),
    [
        ([], "three points or more"),
        (7, "three points or more"),
        ([(1, 2, 3)] * 5, "one line"),
        ([(0, 0, 0), (1, 1, 1), (3, 3, 3)], "one line"),
        ([*CUBE, (0, math.nan, 0)], r"points\[8\] must be three finite numbers"),
        ([(0, 0), (1, 0), (0, 1)], r"points\[0\] must be three finite numbers"),
    ],
)
def test_bad_points_are_refused_by_name(points, told):
    with pytest.raises(ValueError, match=told):
        Hull(points)
