"""Distances worked out another way, to judge hitbench's geometry by.

A body meets an obstacle when its offset lies in their Minkowski difference. Here that is built outright, as a convex
hull (by Qhull) with a radius around it. Nothing of hitbench is used but the fields of its shapes.
"""

import itertools

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from hitbench.collision import Aabb, Capsule, Hull, Obb, Segment, Sphere, Triangle

SIGNS = np.array(list(itertools.product((-1, 1), repeat=3)))


def points_and_radius(shape):
    match shape:
        case Aabb():
            return np.where(SIGNS > 0, shape.max, shape.min), 0.0
        case Obb():
            return np.array(shape.center) + (SIGNS * np.array(shape.half)) @ np.array(shape.axes), 0.0
        case Sphere():
            return np.array([shape.center]), shape.radius
        case Segment():
            return np.array([shape.start, shape.end]), 0.0
        case Capsule():
            return np.array([shape.start, shape.end]), shape.radius
        case Triangle():
            return np.array([shape.a, shape.b, shape.c]), 0.0
        case Hull():
            return np.array(shape.points), 0.0


class Forbidden:
    """The offsets at which `shape` would overlap `obstacle`."""

    def __init__(self, shape, obstacle):
        (mine, my_radius), (theirs, their_radius) = points_and_radius(shape), points_and_radius(obstacle)
        points = (theirs[:, None] - mine).reshape(-1, 3)
        self.radius = my_radius + their_radius
        try:
            hull = ConvexHull(points)
            self.planes, self.triangles = hull.equations, points[hull.simplices]
        except QhullError:  # flat: cover it with every triangle of its points
            self.planes = np.empty((0, 4))
            self.triangles = points[list(itertools.combinations_with_replacement(range(len(points)), 3))]
        flat = np.cross(points[1] - points[0], points[2] - points[0]) if len(points) == 3 else np.zeros(3)
        guesses = np.concatenate([np.eye(3), [flat / np.linalg.norm(flat)] if flat.any() else np.empty((0, 3))])
        self._normals = np.concatenate([self.planes[:, :3], guesses, -guesses])
        self._offsets = -(self._normals @ points.T).max(axis=1) - self.radius
        self.is_sheet = not len(self.planes) and self.radius == 0

    def nearest(self, offset):
        """The signed distance to the surface, and the outward direction there."""
        offset = np.asarray(offset, float)
        if len(self.planes):
            heights = self.planes[:, :3] @ offset + self.planes[:, 3]
            if heights.max() <= 0:
                return heights.max() - self.radius, self.planes[heights.argmax(), :3]
        ways = _ways_from_triangles(self.triangles, offset)
        lengths = np.linalg.norm(ways, axis=1)
        least = lengths.argmin()
        return lengths[least] - self.radius, ways[least] / (lengths[least] or 1.0)

    def distance(self, offset=(0, 0, 0)):
        return self.nearest(offset)[0]

    def first_time_within(self, level, start, velocity, acceleration, duration):
        """A time at which an arc's signed distance is below `level`, or None if it provably never is.

        The distance to a convex set is at least the height over any of its tangent planes, and the least height
        along an arc is known exactly. Where that proves nothing, the arc is halved.
        """
        start, velocity, acceleration = (np.asarray(v, float) for v in (start, velocity, acceleration))
        heights = self._normals @ start + self._offsets
        rates, bends = self._normals @ velocity, self._normals @ acceleration
        if (heights - level > (abs(rates) + abs(bends) * duration) * duration).any():
            return None
        waiting = [(0.0, duration)]
        while waiting:
            early, late = waiting.pop()
            if (_least(heights, rates, bends, early, late) >= level).any():
                continue
            middle = (early + late) / 2
            distance, normal = self.nearest(start + (velocity + acceleration * middle / 2) * middle)
            if distance < level:
                return middle
            rate, bend = normal @ (velocity + acceleration * middle), normal @ acceleration
            if _least(distance, rate, bend, early - middle, late - middle) < level and early < middle < late:
                waiting += [(middle, late), (early, middle)]
        return None


def _least(value, rate, bend, early, late):
    turn = np.minimum(np.maximum(-rate / np.where(bend > 0, bend, np.inf), early), late)
    at = [value + (rate + bend * time / 2) * time for time in (early, late, turn)]
    return np.minimum(np.minimum(at[0], at[1]), at[2])


def _ways_from_triangles(triangles, point):
    """From each edge's nearest point, and from each face that the point is over."""
    starts = point - triangles
    sides = np.roll(triangles, -1, axis=1) - triangles
    squares = (sides * sides).sum(axis=2)
    along = np.clip((starts * sides).sum(axis=2) / np.where(squares > 0, squares, 1), 0, 1)
    from_edges = (starts - sides * along[..., None]).reshape(-1, 3)
    normals = np.cross(sides[:, 0], sides[:, 1])
    areas = np.linalg.norm(normals, axis=1)
    over = (areas > 1e-9 * squares.max(axis=1)) & ((np.cross(sides, starts) * normals[:, None]).sum(axis=2) > 0).all(
        axis=1
    )
    units = normals[over] / areas[over, None]
    return np.concatenate([from_edges, units * (starts[over, 0] * units).sum(axis=1, keepdims=True)])
