import pytest
from hypothesis import given

from hitbench.collision import Sphere
from hitbench.collision.overlap.closest_point import region_of
from support.reference import Forbidden
from support.strategies import boxes, flats, hulls, seeded, vectors


def distance(point, shape):
    return max(0.0, Forbidden(Sphere(point, 0), shape).distance())


@seeded
@given(boxes | flats | hulls, vectors(4))
def test_the_closest_point_is_on_the_shape_and_none_is_closer(shape, point):
    region = region_of(shape, point)
    offset = region.offset(point)
    assert offset.length() == pytest.approx(distance(point, shape), abs=1e-9)
    assert distance(point - region.direction(offset) * offset.length(), shape) < 1e-9
