"""What `batch` accepts, and what it refuses."""

import tracemalloc

import numpy as np
import pytest

from hitbench.collision import batch

POINTS = np.random.default_rng(1).integers(0, 9, (300, 3))


def many(rows, dtype=float):
    return np.broadcast_to(np.zeros(3, dtype), (rows, 3))


@pytest.mark.parametrize(
    "points",
    [
        POINTS.tolist(),
        POINTS.astype(np.float32),
        POINTS.astype(">f8"),
        np.asfortranarray(POINTS, float),
        POINTS.repeat(2, axis=1).astype(float)[:, ::2],
        np.frombuffer(POINTS.astype(float).tobytes()).reshape(-1, 3),
    ],
    ids=["lists", "float32", "big-endian", "by columns", "strided", "read-only"],
)
def test_any_array_of_numbers(points):
    assert np.array_equal(batch.close_pairs(points, 1, "grid"), batch.close_pairs(POINTS, 1, "grid"))
    assert np.array_equal(points, POINTS)


def test_a_mesh_keeps_its_own_copy():
    vertices = np.eye(3)
    mesh = batch.Mesh(vertices, [[0, 1, 2]])
    vertices[:] = 9
    assert mesh.cast([[0, 0, 0]], [[1, 1, 1]])[1] == [0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: batch.close_pairs([[0, 0]], 1), r"points .* shape \(N, 3\)"),
        (lambda: batch.close_pairs([[0, 0, 0], [0]], 1), "points .* differ in length"),
        (lambda: batch.close_pairs([["0", "0", "0"]], 1), "points must be numbers"),
        (lambda: batch.close_pairs([[0, 0, 0], [0, np.nan, 0]], 1), "points .* row 1"),
        (lambda: batch.close_pairs([[2e9, 0, 0]], 1), r"points .* 1e\+09"),
        (lambda: batch.close_pairs(POINTS, -1), "radius"),
        (lambda: batch.close_pairs(POINTS, 1, "octree"), "method .* 'octree'"),
        (lambda: batch.box_pairs(POINTS, POINTS[1:]), r"maxs .* \(300, 3\)"),
        (lambda: batch.box_pairs(POINTS, POINTS - 1), "maxs must not be less"),
        (lambda: batch.Mesh(np.eye(3), [[0, 1, 3]]), "faces"),
        (lambda: batch.Mesh(np.eye(3), [[0, 1, -1]]), "faces"),
        (lambda: batch.Mesh(np.eye(3), [[0, 1, 1.5]]), "faces"),
        (lambda: batch.Mesh([], []).cast([[0, 0, 0]], [[0, 0, np.inf]]), "ends"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message", "megabytes"),
    [
        (lambda: batch.close_pairs(many(10_000_001), 1), "limit is 10,000,000", 1),
        (lambda: batch.box_pairs(many(10_000_001), many(10_000_001)), "limit is 10,000,000", 1),
        (lambda: batch.Mesh(np.eye(3), many(2_000_001, int)), "limit is 2,000,000", 1),
        (lambda: batch.close_pairs(many(14_143), 1), "limit of 100 million", 50),
        (lambda: batch.close_pairs(many(14_143), 1, "kd-tree"), "limit of 100 million", 50),
        (lambda: batch.close_pairs(many(2_000_000), 1), "limit of 100 million", 100),
    ],
)
def test_limits_are_refused_in_little_memory(call, message, megabytes):
    for method in "auto", "kd-tree", "brute":
        batch.close_pairs(many(3000) + np.arange(3000)[:, None], 1, method)  # compiling takes memory too
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            call()
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < megabytes * 1e6 and kept < 5e6
