"""`Mesh.cast` against every triangle in turn, in fractions."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from hitbench.collision import Segment, Triangle, batch, cast
from hitbench.collision.batch import mesh_cast, zones

exact = np.vectorize(Fraction, otypes=[object])


def determinant(a, b, c):
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3))


def crossing(start, end, a, b, c):
    """The exact t, by Cramer's rule, or infinity."""
    back, one, two, offset = start - end, b - a, c - a, start - a
    if not (whole := determinant(back, one, two)):
        return np.inf
    t, u, v = (determinant(*rows) / whole for rows in [(offset, one, two), (back, offset, two), (back, one, offset)])
    return t if 0 <= t <= 1 and u >= 0 and v >= 0 and u + v <= 1 else np.inf


def soup(seed, triangles, segments):
    """On a coarse lattice, so that segments often end on a triangle, lie in its plane or pass through an edge."""
    rng = np.random.default_rng(seed)
    corners = rng.integers(-2, 3, (triangles, 1, 3)) + rng.integers(-1, 2, (triangles, 3, 3))
    starts, ends = rng.integers(-3, 4, (2, segments, 3)) * 1.0
    ends = np.where(rng.random(ends.shape) < 0.3, starts, ends)
    return corners.reshape(-1, 3) * 1.0, np.arange(3 * triangles).reshape(-1, 3), starts, ends


@pytest.mark.parametrize(
    ("scale", "shift"), [(1, 0), (0.1, 0), (0.1, 1000.1), (0.3, -9e8), (3e8, 0), (1e-42, 0), (1e-120, 0), (1e-250, 0)]
)
def test_hit_or_miss_is_exact(scale, shift):
    vertices, faces, starts, ends = soup(1, 24, 60)
    vertices, starts, ends = (points * scale + shift for points in (vertices, starts, ends))
    t, face = batch.Mesh(vertices, faces).cast(starts, ends)
    assert 5 < (face >= 0).sum() < 55
    triangles = exact(vertices)[faces]
    for n, segment in enumerate(zip(exact(starts), exact(ends), strict=True)):
        times = [crossing(*segment, *triangle) for triangle in triangles]
        assert t[n] == pytest.approx(float(min(times)), abs=1e-8)
        assert face[n] == -1 if min(times) == np.inf else times[face[n]] - min(times) < 1e-8


def test_the_same_bits_as_single_casts():
    rng = np.random.default_rng(2)
    corners = rng.normal(0, 2, (80, 1, 3)) + rng.normal(size=(80, 3, 3))
    starts, ends = rng.normal(0, 3, (2, 100, 3))
    t, face = batch.Mesh(corners.reshape(-1, 3), np.arange(240).reshape(-1, 3)).cast(starts, ends)
    triangles = [Triangle(*triangle) for triangle in corners]
    for n, segment in enumerate(map(Segment, starts, ends)):
        hits = [(hit.t, number) for number, triangle in enumerate(triangles) if (hit := cast(segment, triangle))]
        assert (t[n], face[n]) == min(hits, default=(np.inf, -1))


def test_plain_python_gives_the_same_bits_in_batches_of_any_size(monkeypatch, stop_compiling):
    vertices, faces, starts, ends = soup(3, 100, 150)
    whole = batch.Mesh(vertices * 0.7, faces).cast(starts, ends)
    monkeypatch.setattr(mesh_cast, "_BATCH", 64)
    monkeypatch.setattr(zones, "_WORTHWHILE", 30)
    assert np.array_equal(batch.Mesh(vertices * 0.7, faces).cast(starts, ends), whole)
    stop_compiling()
    assert np.array_equal(batch.Mesh(vertices * 0.7, faces).cast(starts, ends), whole)


@pytest.mark.parametrize("center", [0, 12345.678, -9e8])
def test_nothing_leaves_a_closed_mesh(center):
    rng = np.random.default_rng(4)
    vertices = rng.normal(size=(500, 3))
    vertices /= np.linalg.norm(vertices, axis=1, keepdims=True)
    faces = ConvexHull(vertices).simplices
    a, b = vertices[faces[rng.integers(len(faces), size=6000), :2].T]
    on_edges = a + (b - a) * rng.choice([0, 0.5, 0.3], (6000, 1))
    mesh, starts = batch.Mesh(vertices + center, faces), np.full_like(on_edges, center)
    t, face = mesh.cast(starts, center + 2 * on_edges)
    assert (face >= 0).all() and np.allclose(t, 0.5, atol=1e-5)
    t, face = mesh.cast(starts, center + 0.99 * on_edges)
    assert (face == -1).all() and np.isinf(t).all()


@pytest.mark.parametrize("heights", [np.zeros(300), 0.5 ** np.arange(300)], ids=["duplicates", "ever closer"])
def test_a_stack_of_triangles(heights):
    corners = np.array([[0, 0, 0], [0, 0, 1e-95], [1e-95, 0, 0]]) + heights[:, None, None] * [0, 1, 0]
    mesh = batch.Mesh(corners.reshape(-1, 3), np.arange(900).reshape(-1, 3))
    t, face = mesh.cast([[1e-96, 2, 1e-96]], [[1e-96, -2, 1e-96]])
    assert (t[0], face[0]) == ((2 - heights[0]) / 4, 0)


def test_empty():
    t, face = batch.Mesh([], []).cast([[0, 0, 0]], [[1, 1, 1]])
    assert (t.tolist(), face.tolist()) == ([np.inf], [-1])
    assert [len(part) for part in batch.Mesh(np.eye(3), [[0, 1, 2]]).cast([], [])] == [0, 0]


def test_a_single_cast_is_exact_where_volumes_overflow():
    for points in np.random.default_rng(5).normal(size=(200, 5, 3)) * 5e102:
        hit = cast(Segment(*points[:2]), Triangle(*points[2:]))
        assert (hit.t if hit else np.inf) == pytest.approx(float(crossing(*exact(points))))
