import math

import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.transform import Rotation

from hitbench.collision import Aabb, Capsule, Obb, Segment, Sphere, Triangle, Vec3, cast, overlaps, sweep, turned_axes
from hitbench.collision.impact import Arc
from hitbench.collision.impact.time_of_impact import time_of_impact
from hitbench.collision.overlap.narrow_phase import separation
from support.reference import points_and_radius
from support.strategies import seeded, shapes, solids, vectors

NAN, O = math.nan, (0, 0, 0)  # noqa: E741


def test_vectors_agree_with_numpy():
    a, b = Vec3(1.5, -2.0, 0.25), Vec3(0.5, 4.0, -3.0)
    p, q = np.array(a), np.array(b)
    assert list(2 * a.cross(b) + a / 4 - (-b)) == list(2 * np.cross(p, q) + p / 4 + q)
    assert (a.dot(b), a.length()) == (p @ q, np.linalg.norm(p))


@pytest.mark.parametrize("other", [Vec3(1.0, 2.0, 3.0), (1, 2, 3)])
def test_two_vectors_cannot_be_multiplied(other):
    with pytest.raises(TypeError, match=r"a\.dot\(b\)"):
        Vec3(1, 2, 3) * other


def test_numpy_takes_a_vector_for_three_numbers():
    assert np.add([[1, 1, 1]], np.multiply(Vec3(1.0, 2.0, 3.0), 2)).tolist() == [[3, 5, 7]]


def test_vectors_add_as_vectors_whatever_is_on_the_left():
    v = Vec3(1.0, 2.0, 3.0)
    results = [(1, 1, 1) + v, (3, 5, 7) - v, np.float64(2) * v]  # noqa: RUF005
    assert results == [(2, 3, 4), (2, 3, 4), (2, 4, 6)]
    assert all(type(result) is Vec3 for result in results)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_normalizing_neither_overflows_nor_underflows(scale):
    assert Vec3(3 * scale, 0.0, 4 * scale).normalized() == pytest.approx((0.6, 0, 0.8))


def test_turning_goes_about_x_then_y_then_z():
    matrix = Rotation.from_euler("xyz", [20, -75, 130], degrees=True).as_matrix()
    assert np.allclose(turned_axes((20, -75, 130)), matrix.T)


def test_rounded_axes_are_repaired():
    axes = np.array(Obb(O, (1, 1, 1), np.round(turned_axes((10, 20, 30)), 4)).axes)
    assert np.allclose(axes @ axes.T, np.eye(3), atol=1e-15)


def reach_along(shape, axis):
    points, radius = points_and_radius(shape)
    along, margin = points @ np.array(axis), radius * np.linalg.norm(axis)
    return along.min() - margin, along.max() + margin


@seeded
@given(shapes, vectors(2))
def test_a_projection_covers_the_corners_and_the_radius(shape, axis):
    assert shape.extent(axis) == pytest.approx(reach_along(shape, axis), abs=1e-12)
    assert shape.support(axis).dot(axis) == pytest.approx(reach_along(shape, axis)[1], abs=1e-12)
    low, high = reach_along(shape.core, axis)
    margin = shape.margin * axis.length()
    assert (low - margin, high + margin) == pytest.approx(reach_along(shape, axis), abs=1e-12)


@seeded
@given(solids.filter(lambda shape: shape.kind != "hull"))
def test_shrinking_moves_each_face_inward(shape):
    for normal in shape.face_normals or [Vec3(0.6, 0.0, 0.8)]:
        low, high = reach_along(shape, normal)
        assert reach_along(shape.shrunk(0.125), normal) == pytest.approx((low + 0.125, high - 0.125), abs=1e-12)


def test_shapes_say_their_kind():
    each = [Aabb(O, O), Obb(O, O), Sphere(O, 1), Sphere(O, 0), Capsule(O, O, 1), Segment(O, O), Triangle(O, O, O)]
    assert [shape.kind for shape in each] == ["box", "box", "sphere", "point", "capsule", "segment", "triangle"]


def test_a_shape_without_a_test_is_refused_and_a_subclass_is_not():
    class Cone: ...

    class Crate(Aabb): ...

    assert overlaps(Crate(O, (1, 1, 1)), Sphere(O, 1))
    with pytest.raises(TypeError, match="Cone against Sphere"):
        separation(Cone(), Sphere(O, 1))
    with pytest.raises(TypeError, match="Sphere against Cone"):
        time_of_impact(Sphere(O, 1), Cone(), Arc(O, O), 1.0, 0.0)


def test_shapes_of_different_kinds_differ():
    assert Aabb(O, (1, 1, 1)) == Aabb([0, 0, 0], np.ones(3)) != Segment(O, (1, 1, 1))


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: Aabb((0, 0, NAN), O), "min"),
        (lambda: Aabb(O, (1, -1, 1)), "max"),
        (lambda: Obb(O, (1, -1, 1)), "half"),
        (lambda: Obb(O, (1, 1, 1), [(1, 0, 0), (1, 0, 0), (0, 0, 1)]), "axes"),
        (lambda: Sphere((0, 0), 1), "center"),
        (lambda: Sphere(O, -1), "radius"),
        (lambda: Segment(O, (math.inf, 0, 0)), "end"),
        (lambda: Triangle(O, "abc", O), "b"),
        (lambda: Capsule.upright(O, 1, 1), "height"),
        (lambda: overlaps(Sphere(O, 1), "box"), "b"),
        (lambda: cast(Sphere(O, 1), Triangle(O, O, O)), "segment"),
        (lambda: sweep(Sphere(O, 1), Sphere(O, 1), (NAN, 0, 0)), "velocity"),
        (lambda: sweep(Sphere(O, 1), Sphere(O, 1), O, dt=-1), "dt"),
    ],
)
def test_bad_arguments_are_named(make, named):
    with pytest.raises(ValueError, match=f"^{named} "):
        make()
