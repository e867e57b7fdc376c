"""On any boxes, each plain broad phase agrees with a double loop, and on any points with SciPy."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial import cKDTree

from hitbench.collision.broadphase import broad_phase
from hitbench.collision.broadphase.pairs import interpreted

pytestmark = pytest.mark.parametrize("method", ["brute", "grid", "kd-tree", "sweep-and-prune", "bvh"])
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

# Quarters often tie and touch, and their distances are exact, so that no reference can round another way.
quarters = st.integers(-16, 16).map(lambda count: count / 4)
coordinates = quarters | st.floats(-9, 9) | st.floats(-1e9, 1e9)
sizes = st.sampled_from([0.0, 0.25, 1.0, 3.0]) | st.floats(0, 30)


def rows(count, numbers):
    return arrays(float, (count, 3), elements=numbers, fill=st.nothing())


@st.composite
def boxes(draw, counts):
    count = draw(counts)
    low = draw(rows(count, draw(st.sampled_from([quarters, coordinates]))))
    return low, low + draw(rows(count, sizes))


def overlap(a, b):
    return all(a[0][axis] <= b[1][axis] and b[0][axis] <= a[1][axis] for axis in range(3))


def pairs_of(method, low, high, reach):
    return sorted(map(tuple, broad_phase(method, low, high, reach, interpreted).pairs().pairs.tolist()))


@seeded
@given(boxes(st.integers(0, 30)))
def test_the_pairs_are_the_boxes_that_overlap(method, corners):
    each = list(zip(*corners, strict=True))
    expected = [(i, j) for i, j in combinations(range(len(each)), 2) if overlap(each[i], each[j])]
    assert pairs_of(method, *corners, 0.0) == expected


@seeded
@given(st.integers(1, 40).flatmap(lambda count: rows(count, quarters)), quarters.map(abs))
def test_the_pairs_are_the_points_within_reach(method, points, reach):
    assert pairs_of(method, points, points, reach) == sorted(cKDTree(points).query_pairs(reach))


@seeded
@given(boxes(st.integers(0, 30)), boxes(st.just(3)))
def test_a_query_misses_no_box_that_it_overlaps(method, corners, queries):
    phase, each = broad_phase(method, *corners, 0.0, interpreted), list(zip(*corners, strict=True))
    for query in [*zip(*queries, strict=True), *((high, high) for _, high in each)]:
        assert {n for n, box in enumerate(each) if overlap(box, query)} <= set(phase.candidates(*query))
