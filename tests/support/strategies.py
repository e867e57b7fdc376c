"""Hypothesis strategies for geometry. Coarse grids make faces line up and edges parallel; fine ones do not."""

from hypothesis import settings
from hypothesis import strategies as st

from hitbench.collision import Aabb, Capsule, Hull, Obb, Segment, Sphere, Triangle, Vec3, turned_axes

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def numbers(low, high):
    grids = (st.integers(round(low * n), round(high * n)).map(lambda i, n=n: i / n) for n in (2, 97))
    return st.one_of(*grids)


def vectors(reach):
    return st.builds(Vec3, *[numbers(-reach, reach)] * 3)


places, lengths = vectors(2), numbers(0.5, 2)
sizes = st.builds(Vec3, lengths, lengths, lengths)
turns = st.tuples(*[st.sampled_from([0, 45, 90]) | st.integers(0, 359)] * 3).map(turned_axes)

aabbs = st.builds(Aabb.around, places, sizes)
boxes = aabbs | st.builds(Obb, places, sizes, turns)
_CORNERS = [Vec3(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
hulls = st.builds(
    lambda center, corners, more: Hull(center + point for point in corners + more),
    places,
    st.lists(st.sampled_from(_CORNERS), min_size=5, unique=True),
    st.lists(places, max_size=4),
)
solids = boxes | hulls | st.builds(Sphere, places, lengths) | st.builds(Capsule, places, places, lengths)
triangles = st.builds(Triangle, places, places, places)
flats = triangles | st.builds(Segment, places, places)
shapes = solids | flats
