"""The segment tree, the spatial hash and the radix sort, where `auto` would seldom take them."""

import numpy as np
import pytest

from hitbench.collision.batch import segment_tree
from hitbench.collision.batch.radix_sort import sorted_order
from hitbench.collision.batch.segment_tree import SegmentTree
from hitbench.collision.batch.spatial_hash import SpatialHash, table_for
from support.box_layouts import LAYOUTS, assert_same_pairs, mixed_boxes, reference


@pytest.mark.parametrize("few", [1, 9])
@pytest.mark.parametrize("seed", range(12))
def test_a_segment_tree_of_boxes_that_often_tie(seed, few, monkeypatch, stop_compiling):
    if seed <= 3:
        stop_compiling()
    monkeypatch.setattr(segment_tree, "_FEW", few)
    low, high, reach = *mixed_boxes(seed, 2 + seed * 29), seed % 3 / 2
    found = SegmentTree(low, high, reach).pairs().pairs
    assert_same_pairs(found, reference(low, high, reach))


@pytest.mark.parametrize("layout", list(LAYOUTS)[1:])
def test_a_segment_tree_of_points(layout, monkeypatch):
    monkeypatch.setattr(segment_tree, "_FEW", 20)
    points = LAYOUTS[layout]
    for radius in 0.0, 1e-300, 0.1, 1.0:
        found = SegmentTree(points, points, radius).pairs().pairs
        assert_same_pairs(found, reference(points, points, radius))


def test_neighboring_cubes_never_share_a_slot():
    """If two did, a pair would be found twice."""
    around = np.indices((3, 3, 3)).reshape(3, -1).T
    for bits in range(25):
        size, *steps = table_for(2**bits)
        assert len(set(around @ [1, *steps] % size)) == 27


@pytest.mark.parametrize("radius", [0.0, 2.0**-20, 0.5, 1.0])
@pytest.mark.parametrize("shape", [(32, 32, 32), (1, 256, 128), (256, 1, 128), (1, 32768, 1)])
def test_a_lattice_spreads_over_the_hash_table(shape, radius):
    points = np.indices(shape, float).reshape(3, -1).T.copy()
    assert SpatialHash(points, radius).pairs().tests < 40 * len(points)


def test_radix_sort(stop_compiling):
    rng = np.random.default_rng(7)
    values = np.concatenate([rng.normal(size=2000) * 10.0 ** rng.integers(-320, 9, 2000), [0.0, -0.0, 1, 1, -1]])
    values = np.concatenate([values, np.nextafter(values, 0)])
    order = sorted_order(values)
    assert np.array_equal(values[order], np.sort(values)) and len(set(order)) == len(values)
    stop_compiling()
    assert np.array_equal(sorted_order(values), order)
