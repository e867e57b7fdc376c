"""Every broad phase finds exactly the pairs that numpy finds by trying them all."""

import numpy as np
import pytest
from scipy.spatial import cKDTree

from hitbench.collision import batch
from hitbench.collision.broadphase import segment_tree
from hitbench.collision.broadphase.brute import Brute
from hitbench.collision.broadphase.choice import broad_phase, pair_search
from hitbench.collision.broadphase.fixed_grid import FixedGrid
from hitbench.collision.broadphase.grid import Grid
from hitbench.collision.broadphase.pairs import interpreted
from hitbench.collision.broadphase.radix_sort import sorted_order
from hitbench.collision.broadphase.segment_tree import SegmentTree
from hitbench.collision.broadphase.spatial_hash import SpatialHash, table_for
from hitbench.collision.broadphase.sweep_and_prune import SweepAndPrune
from hitbench.collision.broadphase.tree import Bvh, KdTree
from hitbench.collision.broadphase.tree_building import MOST_DEPTH
from hitbench.collision.compiler import compiled

METHODS = ["auto", "brute", "grid", "kd-tree", "sweep-and-prune", "bvh"]

_rng = np.random.default_rng(1)
_lattice = np.indices((9, 9, 6)).reshape(3, -1).T - 4.0
_angles = np.linspace(0, 2 * np.pi, 500)
LAYOUTS = {
    "none": np.empty((0, 3)),
    "one": np.ones((1, 3)),
    "two": np.eye(3)[:2] / 2,
    "around the origin": _rng.uniform(-5, 5, (500, 3)),
    "on borders": _lattice,
    "on borders that round": _lattice * 0.1 + 0.7,
    "a last bit off borders": np.nextafter(_lattice, _rng.choice([-9, 9], _lattice.shape)),
    "duplicates": _rng.uniform(-3, 3, (5, 3)).repeat(90, axis=0),
    "all the same": np.full((300, 3), -7.0),
    "on a line": _rng.uniform(-99, 99, (400, 1)) * [0, 0, 1],
    "on a diagonal": _rng.uniform(-99, 99, (400, 1)) * [1, -1, 1],
    "round a circle": 40 * np.stack([np.cos(_angles), np.sin(_angles), 0 * _angles], axis=1),
    "far apart": _rng.normal(0, 2, (500, 3)) + _rng.choice([-9e8, 0, 9e8], (500, 3)),
    "tiny gaps": _rng.integers(-4, 5, (400, 3)) * 1e-300,
    "least gaps": _rng.integers(-4, 5, (400, 3)) * 5e-324,
    "ever closer": 0.5 ** np.arange(500)[:, None] * [1, -1, 1],
}


def gaps(low, high):
    return np.maximum(np.maximum(low[:, None] - high, low - high[:, None]), 0)


def reference(low, high, reach):
    x, y, z = np.moveaxis(gaps(low, high), 2, 0)
    near = (np.maximum(np.maximum(x, y), z) <= reach) & (x * x + y * y + z * z <= reach * reach)
    return np.argwhere(np.triu(near, 1))


def assert_same_pairs(found, expected, note=""):
    assert found.dtype == np.int64 and found.shape == expected.shape, note
    assert np.array_equal(np.sort(found @ [1 << 32, 1]), np.sort(expected @ [1 << 32, 1])), note


def mixed_boxes(seed, count):
    """Flat, touching, long and huge boxes, which wrap around a grid in every way."""
    rng = np.random.default_rng(seed)
    low = rng.integers(-40, 40, (count, 3)) * rng.choice([0.1, 0.25, 1], 3)
    return low, low + rng.choice([0, 0.5, 1, 12, 50, 1e6], (count, 3), p=[0.2, 0.4, 0.3, 0.06, 0.03, 0.01])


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
        assert_same_pairs(pair_search(method, low, high, seed % 3 / 2, compiled).pairs().pairs, expected, method)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "brute"])
def test_many_points_against_scipy(method):
    points = np.random.default_rng(3).normal(0, 9, (20_000, 3))
    expected = cKDTree(points).query_pairs(1, output_type="ndarray")
    assert_same_pairs(batch.close_pairs(points, 1, method), expected)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("points", [False, True])
def test_plain_python_gives_the_same_pairs_in_the_same_order(method, points):
    low, high = mixed_boxes(4, 150)
    work = (low, low, 4.0) if points else (low, high, 0.5)
    slow, fast = (pair_search(method, *work, run).pairs() for run in (interpreted, compiled))
    assert len(slow.pairs) > 10
    assert np.array_equal(slow.pairs, fast.pairs) and slow.tests == fast.tests


@pytest.mark.parametrize("run", [interpreted, compiled])
@pytest.mark.parametrize("method", METHODS)
def test_candidates_include_every_box_that_meets(method, run):
    low, high = mixed_boxes(5, 300)
    phase = broad_phase(method, low, high, 0.0, run)
    everything = np.full(3, -1e300), np.full(3, 1e300)
    for least, most in [everything, *zip(*mixed_boxes(6, 40), strict=True), *zip(high[:20], high[:20], strict=True)]:
        meeting = np.flatnonzero(((low <= most) & (least <= high)).all(axis=1))
        assert set(meeting) <= set(phase.candidates(least, most))


@pytest.mark.parametrize("kind", [Grid, KdTree, Bvh])
def test_few_candidates_in_a_large_level(kind):
    low = np.indices((200, 1, 200), float).reshape(3, -1).T.copy()
    assert len(kind(low, low + 1, 0.0, compiled).candidates(low[20_100], low[20_100] + 1)) < 100


@pytest.mark.parametrize("side", [1, 2, 16])
def test_a_fixed_grid_misses_only_pairs_across_borders(side):
    points = LAYOUTS["around the origin"]
    grid, expected = FixedGrid(points, points, 8.0, side, compiled), reference(points, points, 1)
    assert_same_pairs(grid.pairs(1.0, neighbors=True).pairs, expected)
    cells = np.clip((points[:, ::2] + 4) // (8 / side), 0, side - 1)
    alone = grid.pairs(1.0, neighbors=False)
    assert_same_pairs(alone.pairs, expected[(cells[expected[:, 0]] == cells[expected[:, 1]]).all(axis=1)])
    assert alone.tests == (grid.loads * (grid.loads - 1) // 2).sum()


def rods(count):
    """Long and thin along all three axes, each meeting two or three others."""
    rng = np.random.default_rng(9)
    centers, along = rng.random((count, 3)), np.arange(3) == rng.integers(3, size=(count, 1))
    return centers - np.where(along, 0.25, 5 / count), centers + np.where(along, 0.25, 5 / count)


def test_auto_leaves_the_grid_where_no_one_width_suits():
    even = np.random.default_rng(8).random((20_000, 3))
    assert type(pair_search("auto", even, even, 0.01, compiled)) is SpatialHash
    assert type(pair_search("auto", even, even + 0.01, 0.0, compiled)) is Grid
    assert type(pair_search("auto", even, even + 1, 0.0, compiled)) is Brute
    assert type(pair_search("auto", *rods(100_000), 0.0, compiled)) is SegmentTree
    # A third lie in a wall that faces along the columns, and is smaller than the rounding of the farthest point.
    low = even * [1e9, 1, 1]
    low[::3] *= [0, 1e-9, 1e-9]
    assert type(pair_search("auto", low, low, 0.0, compiled)) is Bvh
    assert type(pair_search("auto", low, low.copy(), 0.0, compiled)) is Bvh


def test_auto_is_not_fooled_by_the_rows_of_a_lattice():
    for side in range(90, 150, 3):
        points = np.indices((side, 1, side), float).reshape(3, -1).T.copy()
        assert type(pair_search("auto", points, points, 5.0, compiled)) is SpatialHash
    for side in range(20, 50, 2):
        voxels = np.indices((side,) * 3, float).reshape(3, -1).T.copy()
        assert type(pair_search("auto", voxels, voxels + 1, 0.0, compiled)) is Grid


@pytest.mark.parametrize(("size", "expected"), [(0.8, Grid), (0.001, Bvh)])
@pytest.mark.parametrize("seed", range(6))
def test_auto_takes_a_tree_for_a_thousand_boxes_only_if_they_keep_apart(seed, size, expected):
    low = np.random.default_rng(seed).random((1000, 3)) * 10
    assert type(pair_search("auto", low, low + size, 0.0, compiled)) is expected


def test_auto_takes_a_tree_for_stacks_of_parallel_plates():
    low = np.arange(20_000.0)[:, None] * np.where(np.arange(20_000)[:, None] % 2, [0, 1e-4, 0], [-1e-4, 0, 0])
    high = low + np.where(np.arange(20_000)[:, None] % 2, [2, 0, 2], [0, -2, 2])
    assert type(pair_search("auto", np.minimum(low, high), np.maximum(low, high), 0.0, compiled)) is Bvh


def test_the_tests_among_rods_grow_far_less_than_their_square():
    few, many = (pair_search("auto", *rods(count), 0.0, compiled).pairs() for count in (20_000, 100_000))
    assert many.tests < 8 * few.tests
    assert_same_pairs(few.pairs, batch.box_pairs(*rods(20_000), "sweep-and-prune"))


@pytest.mark.parametrize("few", [1, 9])
@pytest.mark.parametrize("seed", range(12))
def test_a_segment_tree_of_boxes_that_often_tie(seed, few, monkeypatch):
    monkeypatch.setattr(segment_tree, "_FEW", few)
    low, high, reach = *mixed_boxes(seed, 2 + seed * 29), seed % 3 / 2
    found = SegmentTree(low, high, reach, compiled if seed > 3 else interpreted).pairs().pairs
    assert_same_pairs(found, reference(low, high, reach))


@pytest.mark.parametrize("layout", list(LAYOUTS)[1:])
def test_a_segment_tree_of_points(layout, monkeypatch):
    monkeypatch.setattr(segment_tree, "_FEW", 20)
    points = LAYOUTS[layout]
    for radius in 0.0, 1e-300, 0.1, 1.0:
        found = SegmentTree(points, points, radius, compiled).pairs().pairs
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
    assert SpatialHash(points, radius, compiled).pairs().tests < 40 * len(points)


def test_a_forecast_is_near_the_count():
    (low, high), piles = rods(10_000), LAYOUTS["around the origin"].repeat(30, axis=0)
    for search in Grid(low, high, 0.0, compiled), SpatialHash(piles, 0.3, compiled):
        assert 0.7 < search.forecast() / search.pairs().tests < 1.4


def test_counts_of_tests():
    points = LAYOUTS["around the origin"]
    assert Brute(points, points, 1.0, compiled).pairs().tests == 500 * 499 // 2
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


@pytest.mark.parametrize("run", [interpreted, compiled])
def test_radix_sort(run):
    rng = np.random.default_rng(7)
    values = np.concatenate([rng.normal(size=2000) * 10.0 ** rng.integers(-320, 9, 2000), [0.0, -0.0, 1, 1, -1]])
    values = np.concatenate([values, np.nextafter(values, 0)])
    order = sorted_order(values, run)
    assert np.array_equal(values[order], np.sort(values)) and len(set(order)) == len(values)
