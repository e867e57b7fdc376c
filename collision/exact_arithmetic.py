"""Exact arithmetic on floats.

Every float is an integer over a power of two. Scaled by a common one, points become Python ints, whose sums and
products never round, and the same Vec3 code that was approximate is exact.
"""

from .vec import Vec3


def as_integers(*points: Vec3) -> list[Vec3]:
    ratios = [[value.as_integer_ratio() for value in point] for point in points]
    scale = max(below for point in ratios for _, below in point)
    return [Vec3(*(above * (scale // below) for above, below in point)) for point in ratios]
