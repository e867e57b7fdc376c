from dataclasses import replace

import pytest

from hitbench.collision.response import METHODS, World
from support.soak import soak_scene

EXACT = METHODS["exact"].step


@pytest.mark.parametrize("first", range(0, 45, 15))
def test_a_short_soak(first):
    assert [fault for seed in range(first, first + 15) for fault in soak_scene(seed)[1]] == []


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (lambda body, world, dt: EXACT(body, World(world.solids[1:], dt), dt), "entered"),
        (lambda body, world, dt: EXACT(replace(body, bounce=1.01), world, dt), "gained energy"),
        (lambda body, world, dt: replace(move := EXACT(body, world, dt), legs=move.legs[:1]), "ran out"),
    ],
)
def test_the_soak_notices_a_broken_method(broken, complaint):
    assert any(complaint in fault for seed in range(30) for fault in soak_scene(seed, broken)[1])
