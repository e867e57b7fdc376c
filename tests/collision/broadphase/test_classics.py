"""What each plain broad phase promises beyond the right pairs, and the layouts that are hardest on it."""

import numpy as np
import pytest

from hitbench.collision.batch.compiler import compiled
from hitbench.collision.broadphase import broad_phase
from hitbench.collision.broadphase.brute_force import BruteForce
from hitbench.collision.broadphase.bvh import Bvh
from hitbench.collision.broadphase.kd_tree import MOST_DEPTH, KdTree
from hitbench.collision.broadphase.pairs import interpreted
from hitbench.collision.broadphase.sweep_and_prune import SweepAndPrune
from hitbench.collision.broadphase.uniform_grid import Cells, UniformGrid
from support.box_layouts import LAYOUTS, METHODS, assert_same_pairs, gaps, mixed_boxes, reference


@pytest.mark.parametrize("run", [interpreted, compiled])
@pytest.mark.parametrize("method", METHODS)
def test_candidates_include_every_box_that_meets(method, run):
    low, high = mixed_boxes(5, 300)
    phase = broad_phase(method, low, high, 0.0, run)
    everything = np.full(3, -1e300), np.full(3, 1e300)
    for least, most in [everything, *zip(*mixed_boxes(6, 40), strict=True), *zip(high[:20], high[:20], strict=True)]:
        meeting = np.flatnonzero(((low <= most) & (least <= high)).all(axis=1))
        assert set(meeting) <= set(phase.candidates(least, most))


@pytest.mark.parametrize("kind", [UniformGrid, KdTree, Bvh])
def test_few_candidates_in_a_large_level(kind):
    low = np.indices((200, 1, 200), float).reshape(3, -1).T.copy()
    assert len(kind(low, low + 1, 0.0, compiled).candidates(low[20_100], low[20_100] + 1)) < 100


@pytest.mark.parametrize("side", [1, 2, 16])
def test_a_grid_without_neighbors_misses_only_pairs_across_borders(side):
    points, cells = LAYOUTS["around the origin"], Cells([0, 2], np.full(2, -4.0), 8 / side, side)
    whole, alone = (UniformGrid(points, points, 1.0, compiled, cells, neighbors) for neighbors in (True, False))
    expected, cell = reference(points, points, 1), np.clip((points[:, ::2] + 4) // (8 / side), 0, side - 1)
    assert_same_pairs(whole.pairs().pairs, expected)
    assert_same_pairs(alone.pairs().pairs, expected[(cell[expected[:, 0]] == cell[expected[:, 1]]).all(axis=1)])
    assert alone.pairs().tests == (alone.loads * (alone.loads - 1) // 2).sum()


@pytest.mark.parametrize("layout", list(LAYOUTS)[1:])
def test_a_grid_fits_itself_to_any_layout(layout):
    low = LAYOUTS[layout]
    for size, reach in (0, 0.0), (0, 1e-300), (0, 0.1), (0, 1e300), (0.1, 0.0), (1, 0.5):
        found = UniformGrid(low, low + size, reach, compiled).pairs().pairs
        assert_same_pairs(found, reference(low, low + size, reach))


@pytest.mark.parametrize("shape", [(60, 60, 1), (60, 1, 60), (1, 60, 60)])
def test_a_grid_lies_in_the_plane_of_a_flat_level(shape):
    low = np.indices(shape, float).reshape(3, -1).T.copy()
    assert UniformGrid(low, low + 1, 0.0, interpreted).loads.max() <= 4


def test_counts_of_tests():
    points = LAYOUTS["around the origin"]
    assert BruteForce(points, points, 1.0, compiled).pairs().tests == 500 * 499 // 2
    on_x = np.triu(gaps(points, points)[..., 0] <= 1, 1).sum()
    assert SweepAndPrune(points, points, 1.0, compiled, axis=0).pairs().tests == on_x
    assert KdTree(points, points, 1.0, compiled).pairs().tests < on_x / 2


@pytest.mark.parametrize("layout", ["round a circle", "duplicates", "ever closer"])
def test_a_kd_tree_splits_at_the_median(layout):
    points = LAYOUTS[layout]
    nodes = KdTree(points, points, 0.0, compiled).nodes
    for node in np.flatnonzero(nodes.child):
        child, axis = nodes.child[node], nodes.axis[node]
        assert nodes.end[child] == (nodes.start[node] + nodes.end[node]) // 2
        assert nodes.high[child, axis] <= nodes.low[child + 1, axis]


def test_a_lopsided_bvh_stays_within_its_stack():
    points = LAYOUTS["ever closer"]
    child = Bvh(points, points, 0.0, compiled).nodes.child
    depth = np.zeros(len(child), int)
    for node in np.flatnonzero(child):
        depth[child[node] : child[node] + 2] = depth[node] + 1
    assert 40 < depth.max() <= MOST_DEPTH
