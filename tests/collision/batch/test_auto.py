"""`auto` picks the search that suits the layout."""

import numpy as np
import pytest

from hitbench.collision import batch
from hitbench.collision.batch.auto import pair_search
from hitbench.collision.batch.column_sweep import ColumnSweep
from hitbench.collision.batch.segment_tree import SegmentTree
from hitbench.collision.batch.spatial_hash import SpatialHash
from hitbench.collision.broadphase.brute_force import BruteForce
from hitbench.collision.broadphase.bvh import Bvh
from support.box_layouts import LAYOUTS, assert_same_pairs, rods


def test_auto_leaves_the_grid_where_no_one_width_suits():
    even = np.random.default_rng(8).random((20_000, 3))
    assert type(pair_search("auto", even, even, 0.01)) is SpatialHash
    assert type(pair_search("auto", even, even + 0.01, 0.0)) is ColumnSweep
    assert type(pair_search("auto", even, even + 1, 0.0)) is BruteForce
    assert type(pair_search("auto", *rods(100_000), 0.0)) is SegmentTree
    # A third lie in a wall that faces along the columns, and is smaller than the rounding of the farthest point.
    low = even * [1e9, 1, 1]
    low[::3] *= [0, 1e-9, 1e-9]
    assert type(pair_search("auto", low, low, 0.0)) is Bvh
    assert type(pair_search("auto", low, low.copy(), 0.0)) is Bvh


def test_auto_is_not_fooled_by_the_rows_of_a_lattice():
    for side in range(90, 150, 3):
        points = np.indices((side, 1, side), float).reshape(3, -1).T.copy()
        assert type(pair_search("auto", points, points, 5.0)) is SpatialHash
    for side in range(20, 50, 2):
        voxels = np.indices((side,) * 3, float).reshape(3, -1).T.copy()
        assert type(pair_search("auto", voxels, voxels + 1, 0.0)) is ColumnSweep


@pytest.mark.parametrize(("size", "expected"), [(0.8, ColumnSweep), (0.001, Bvh)])
@pytest.mark.parametrize("seed", range(6))
def test_auto_takes_a_tree_for_a_thousand_boxes_only_if_they_keep_apart(seed, size, expected):
    low = np.random.default_rng(seed).random((1000, 3)) * 10
    assert type(pair_search("auto", low, low + size, 0.0)) is expected


def test_auto_takes_a_tree_for_stacks_of_parallel_plates():
    low = np.arange(20_000.0)[:, None] * np.where(np.arange(20_000)[:, None] % 2, [0, 1e-4, 0], [-1e-4, 0, 0])
    high = low + np.where(np.arange(20_000)[:, None] % 2, [2, 0, 2], [0, -2, 2])
    assert type(pair_search("auto", np.minimum(low, high), np.maximum(low, high), 0.0)) is Bvh


def test_the_tests_among_rods_grow_far_less_than_their_square():
    few, many = (pair_search("auto", *rods(count), 0.0).pairs() for count in (20_000, 100_000))
    assert many.tests < 8 * few.tests
    assert_same_pairs(few.pairs, batch.box_pairs(*rods(20_000), "sweep-and-prune"))


def test_a_forecast_is_near_the_count():
    (low, high), piles = rods(10_000), LAYOUTS["around the origin"].repeat(30, axis=0)
    for search in ColumnSweep(low, high, 0.0), SpatialHash(piles, 0.3):
        assert 0.7 < search.forecast() / search.pairs().tests < 1.4
