import random

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from hitbench.collision import Aabb, Capsule, Hull, Sphere, Vec3, sweep, sweep_spinning
from support.random_shapes import direction, shape, vector
from support.reference import Forbidden, points_and_radius

ZERO = Vec3(0.0, 0.0, 0.0)
BAR = Aabb((-4, 0, -1), (4, 0, 1))


@pytest.mark.parametrize("kind", ["obb", "capsule", "hull"])
def test_the_hit_is_a_touch_and_no_sample_before_it_overlaps(kind):
    rng, hits = random.Random(kind), 0
    for _ in range(10):
        mover, obstacle = (
            shape(rng, kind, Vec3(3.0, 0.0, 0.0)),
            shape(rng, rng.choice(["sphere", "obb"]), Vec3(0.0, 3.5, 0.0)),
        )
        pivot, spin, velocity = vector(rng, 0.3), (Vec3(0.0, 0.0, 4.0) + direction(rng)) * 40, vector(rng, 1.5)
        points, radius = points_and_radius(mover)

        def gap(time):
            turned = Rotation.from_rotvec(spin * time, degrees=True).apply(points - np.array(pivot))  # noqa: B023
            turned += np.array(pivot + velocity * time)  # noqa: B023
            return Forbidden(Capsule(*turned, radius) if radius else Hull(turned), obstacle).distance()  # noqa: B023

        hit = sweep_spinning(mover, obstacle, spin, pivot, velocity)
        assert min(map(gap, np.linspace(0, hit.time if hit else 1, 12))) > 0
        if hit:
            hits += 1
            assert gap(hit.time) == pytest.approx(hit.gap, abs=1e-12) and hit.gap < 1e-7 and hit.converged
            assert Forbidden(Sphere(hit.point, 0), obstacle).distance() == pytest.approx(0, abs=1e-9)
    assert hits >= 3


@pytest.mark.parametrize(("rate", "degrees"), [(90, 60), (-3600, 60), (59, None), (0, None)])
def test_a_bar_finds_the_ball_that_it_would_pass_through(rate, degrees):
    hit = sweep_spinning(BAR, Sphere((0, 2, 0), 1), (0, 0, rate))
    assert (hit and hit.time * abs(rate)) == pytest.approx(degrees, abs=1e-5)


def test_with_no_spin_it_is_a_sweep():
    ball, velocity = Sphere((5, 3, 0), 1), (1, 4, 0)
    assert sweep_spinning(BAR, ball, ZERO, velocity=velocity).time == pytest.approx(sweep(BAR, ball, velocity).time)
    assert sweep_spinning(BAR, Sphere(ZERO, 1), (0, 0, 90)).time == 0


def test_a_long_graze_ends_and_says_so(monkeypatch):
    monkeypatch.setattr("hitbench.collision.impact.spinning.SPIN_ROUNDS", 20)
    hit = sweep_spinning(BAR, Sphere((5.001, 0, 0), 1), (0, 0, 90))
    assert 0 < hit.time < 0.1 and hit.gap > 1e-3 and not hit.converged
    assert sweep_spinning(BAR, Aabb((-9, -1, -9), (9, -1e-6, 9)), (0, 3600, 0)) is None
