import pytest
from hypothesis import assume, given

from hitbench.collision import Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.impact.slab_test import slab_test
from hitbench.collision.impact.swept_aabb import swept_aabb
from hitbench.collision.vec import ZERO
from support.reference import Forbidden
from support.strategies import aabbs, seeded, vectors


def test_the_slab_test_gives_the_last_entry_and_the_first_exit():
    low, high = Vec3(2.0, -6.0, -1.0), Vec3(4.0, -5.0, 1.0)
    assert slab_test(low, high, Vec3(1.0, -2.0, 0.0)) == (2.5, 3.0, (0, 1, 0))
    for miss in (Vec3(1.0, -1.0, 0.0), Vec3(1.0, 0.0, 0.0), ZERO):
        enter, leave, _ = slab_test(low, high, miss)
        assert not enter < leave


@seeded
@given(aabbs, aabbs, vectors(1))
def test_a_box_stops_where_it_enters_the_minkowski_difference(box, obstacle, aside):
    zone, velocity = Forbidden(box, obstacle), obstacle.center - box.center + aside
    assume(zone.distance() > -1e-12)
    hit = swept_aabb(box, obstacle, Arc(ZERO, velocity), 1.0, 1e-9)
    assert zone.first_time_within(-1e-7, ZERO, velocity, ZERO, hit.time if hit else 1.0) is None
    if hit:
        assert zone.distance(velocity * hit.time) == pytest.approx(0, abs=1e-9)
        assert zone.distance(velocity * hit.time + hit.normal) == pytest.approx(1)
        assert zone.distance(velocity * (hit.time + 1e-6)) < -1e-12
