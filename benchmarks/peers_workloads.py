"""Seeded inputs for the speed benchmarks. Each keeps its density as it grows, so the output grows as the input does."""

import numpy as np


def uniform_points(count):
    """Points in a unit cube, and a radius within which each has about two others."""
    return np.random.default_rng(1).random((count, 3)), _radius_for_two(density=count)


def clustered_points(count):
    """The same in 20 tight normal clusters."""
    rng, clusters, sigma = np.random.default_rng(1), 20, 0.01
    homes = rng.random((clusters, 3))
    points = homes[rng.integers(clusters, size=count)] + rng.normal(0, sigma, (count, 3))
    return points, _radius_for_two(density=count / clusters / (4 * np.pi * sigma**2) ** 1.5)


def _radius_for_two(density):
    return float(np.cbrt(2 / (density * 4 / 3 * np.pi)))


def boxes(count):
    """Low and high corners of boxes 0.5 to 1.5 a side. One in a hundred is eight times that."""
    rng = np.random.default_rng(2)
    centers = rng.random((count, 3)) * np.cbrt(10 * count)
    halves = rng.uniform(0.25, 0.75, (count, 3))
    halves[rng.random(count) < 0.01] *= 8
    return centers - halves, centers + halves


def turned_boxes(count, seed):
    """Centers, halves and axes. Row by row, about 30% of two such sets overlap."""
    rng = np.random.default_rng(seed)
    x = _unit(rng.normal(size=(count, 3)))
    y = _unit(np.cross(x, rng.normal(size=(count, 3))))
    return rng.random((count, 3)) * 3.72, rng.uniform(0.4, 1, (count, 3)), np.stack([x, y, np.cross(x, y)], axis=1)


def terrain(triangles):
    """Vertices and faces of rough hills on a square grid of unit cells."""
    side = _side(triangles)
    x, z = np.indices((side + 1, side + 1), float)
    hills = 6 * np.sin(x / 17) * np.cos(z / 23) + 2 * np.sin(x / 5 + z / 7)
    y = hills + np.random.default_rng(3).normal(0, 0.15, x.shape)
    corner = np.arange(x.size, dtype=np.int32).reshape(x.shape)[:-1, :-1].reshape(-1, 1)
    faces = corner + np.array([0, 1, side + 1, side + 1, 1, side + 2], np.int32)
    return np.stack([x, y, z], axis=-1).reshape(-1, 3), faces.reshape(-1, 3)


def segments(count, length, triangles):
    """Starts and ends of segments in no order, which head down in any direction from around that terrain."""
    rng, side = np.random.default_rng(4), _side(triangles)
    starts = rng.uniform((0, -2, 0), (side, 12, side), (count, 3))
    ways = _unit(rng.normal(size=(count, 3))) * length
    ways[:, 1] = -np.abs(ways[:, 1])
    return starts, starts + ways


def _side(triangles):
    return round((triangles / 2) ** 0.5)


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
