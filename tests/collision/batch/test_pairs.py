"""Every method finds exactly the pairs that numpy finds by trying them all."""

import numpy as np
import pytest
from scipy.spatial import cKDTree

from hitbench.collision import batch
from hitbench.collision.batch.auto import pair_search
from support.box_layouts import LAYOUTS, METHODS, assert_same_pairs, mixed_boxes, reference


@pytest.mark.parametrize("radius", [0, 5e-324, 1e-300, 1e-9, 0.1, 1, 1e300])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_close_pairs(layout, radius):
    points = LAYOUTS[layout]
    expected = reference(points, points, radius)
    for method in METHODS:
        assert_same_pairs(batch.close_pairs(points, radius, method), expected, method)


@pytest.mark.parametrize("sizes", ["equal", "mixed", "one huge"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_box_pairs(layout, sizes):
    low = LAYOUTS[layout].copy()
    high = low + (np.random.default_rng(2).choice([0, 0.1, 1, 30], low.shape) if sizes == "mixed" else 1)
    if sizes == "one huge":
        low[:1], high[:1] = -1e9, 1e9
    expected = np.argwhere(np.triu(((low[:, None] <= high) & (low <= high[:, None])).all(axis=2), 1))
    for method in METHODS:
        assert_same_pairs(batch.box_pairs(low, high, method), expected, method)


@pytest.mark.parametrize("seed", range(30))
def test_boxes_with_a_reach(seed):
    low, high = mixed_boxes(seed, 2 + seed * 19)
    expected = reference(low, high, seed % 3 / 2)
    for method in METHODS:
        assert_same_pairs(pair_search(method, low, high, seed % 3 / 2).pairs().pairs, expected, method)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "brute"])
def test_many_points_against_scipy(method):
    points = np.random.default_rng(3).normal(0, 9, (20_000, 3))
    expected = cKDTree(points).query_pairs(1, output_type="ndarray")
    assert_same_pairs(batch.close_pairs(points, 1, method), expected)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("points", [False, True])
def test_plain_python_gives_the_same_pairs_in_the_same_order(method, points, stop_compiling):
    low, high = mixed_boxes(4, 150)
    work = (low, low, 4.0) if points else (low, high, 0.5)
    fast = pair_search(method, *work).pairs()
    stop_compiling()
    slow = pair_search(method, *work).pairs()
    assert len(slow.pairs) > 10
    assert np.array_equal(slow.pairs, fast.pairs) and slow.tests == fast.tests
