"""The crowds of points and of boxes that `check --query` gives a broad phase."""

import itertools
from collections.abc import Iterable
from random import Random

from hitbench.collision import Vec3
from hitbench.collision.vec import AXES, ZERO

from .cases import Boxes, Points
from .chance import Cases, any_way, nudge, vector


def points(random: Random) -> Cases:
    radius = random.choice([0.5, 0.75, 1.0, 2.5])

    def scattered(count: int, low: float, high: float) -> list[Vec3]:
        return [vector(random, low, high) * radius for _ in range(count)]

    def crowd(members: Iterable[Vec3]) -> Points:
        listed = list(members)
        return Points(tuple(random.sample(listed, len(listed))), radius)

    axis, center = random.randrange(3), vector(random, 1, 3)
    yield "ordinary", crowd(scattered(40, 0, 5))
    yield "negative coordinates", crowd(scattered(40, -5, 0))
    yield "around the origin", crowd(scattered(30, -2, 2))
    yield "far from the origin", crowd(point + Vec3(1024.0, -512.0, 256.0) for point in scattered(30, 0, 4))
    yield "many equal points", crowd([center] * 40 + scattered(10, 0, 4))
    yield "crowded", crowd(scattered(80, 0, 2))
    yield "one far from the rest", crowd([*scattered(30, 0, 4), AXES[axis] * 100])
    yield "in one plane", crowd(point.with_axis(axis, 1.0) for point in scattered(30, -3, 3))
    yield "on one line", crowd(AXES[axis] * point.x + ZERO for point in scattered(20, -5, 5))
    lattice = itertools.product((-1, 0, 1), repeat=3)
    yield "on a lattice", crowd(Vec3(*place) * (radius * random.choice([1, 1, 0.875])) for place in lattice)
    yield "nearly a radius apart", crowd([center, center + any_way(random) * (radius + nudge(random))])


def boxes(random: Random) -> Cases:
    def scattered(count: int, low: float, high: float) -> list[tuple[Vec3, Vec3]]:
        return [(vector(random, low, high), vector(random, 0.25, 1.5)) for _ in range(count)]

    def crowd(members: Iterable[tuple[Vec3, Vec3]]) -> Boxes:
        """Of low corners and sizes."""
        listed = list(members)
        random.shuffle(listed)
        return Boxes(tuple(low for low, _ in listed), tuple(low + size for low, size in listed))

    axis, cube = random.randrange(3), Vec3(1.0, 1.0, 1.0)
    yield "ordinary", crowd(scattered(40, 0, 5))
    yield "negative coordinates", crowd(scattered(40, -7, -2))
    yield "around the origin", crowd(scattered(30, -3, 2))
    yield "far from the origin", crowd((low + Vec3(1024.0, -512.0, 256.0), size) for low, size in scattered(30, 0, 4))
    yield "one huge box among small ones", crowd([(cube * -8, cube * 16), *scattered(30, -10, 9)])
    yield "a floor under small ones", crowd([(cube * -1, (cube * 24).with_axis(1, 2)), *scattered(30, 0, 6)])
    yield "long rods", crowd((low, size.with_axis(random.randrange(3), 8)) for low, size in scattered(20, -4, 2))
    yield "many equal boxes", crowd(scattered(1, 0, 2) * 30 + scattered(10, 0, 3))
    yield "one inside the other", crowd((cube * (-i / 4), cube * (i / 2)) for i in range(1, 9))
    yield "starting alike on one axis", crowd((low.with_axis(axis, 1.0), size) for low, size in scattered(25, 0, 4))
    yield "touching tiles", crowd((Vec3(x, 0.0, z) + ZERO, cube) for x in range(-2, 2) for z in range(-2, 2))
    yield "nearly touching", crowd([(ZERO, cube), (AXES[axis] * (1 + nudge(random)), cube)])
