"""The shapes that engines have for colliders, each about its own origin with y for its axis."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hitbench.collision.shapes import Aabb, Capsule, Obb, Sphere, sin_cos

from .polygons import Floats, has_area

_SIDES = 32
_ROUNDING = 1e-5
"""Relative. Transforms come as 32-bit floats, so a right angle or an even scale is true only to about this."""

Exact = Aabb | Obb | Sphere | Capsule


@dataclass(frozen=True)
class Box:
    size: tuple[float, float, float]

    @cached_property
    def triangles(self) -> Floats:
        sides = _lathed([(1, -1), (1, 1)], np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)]))
        top = np.array([[(1, 1, 1), (1, 1, -1), (-1, 1, -1)], [(1, 1, 1), (-1, 1, -1), (-1, 1, 1)]])
        cube: Floats = np.concatenate([sides, top, top[:, ::-1] * (1, -1, 1)])
        return cube * np.array(self.size, np.float64) / 2

    def exact(self, transform: Floats) -> Exact | None:
        """As one of the library's shapes, under a 3 by 4 transform. None if that makes it another shape."""
        if (axes := _square_axes(transform)) is None or not all(self.size):
            return None
        center, half = transform[:, 3], np.linalg.norm(transform[:, :3], axis=0) * self.size / 2
        if np.allclose(axes, axes.round(), rtol=0, atol=_ROUNDING):
            reach = half @ np.abs(axes.round())
            return Aabb(center - reach, center + reach)
        return Obb(center, half, axes)


@dataclass(frozen=True)
class Round:
    """A cylinder, or with `is_capped` a capsule. Either may taper, and a capsule of no length is a sphere."""

    length: float
    """Between the centers of its ends."""
    bottom: float
    top: float
    is_capped: bool

    @cached_property
    def triangles(self) -> Floats:
        half = self.length / 2
        profile = [(self.bottom, -half), (self.top, half)]
        if self.is_capped:
            # The side touches both balls where their normals agree. If one ball holds the other, it is all there is.
            slope = np.clip((self.bottom - self.top) / max(self.length, 1e-300), -1, 1)
            seam = float(np.degrees(np.arcsin(slope)))
            profile = [
                (radius * cos, center + radius * sin)
                for radius, center, start, end in ((self.bottom, -half, -90, seam), (self.top, half, seam, 90))
                if start < end
                for sin, cos in map(sin_cos, np.linspace(start, end, _SIDES // 4 + 1).tolist())
            ]
        circle = np.array([sin_cos(360 * side / _SIDES) for side in range(_SIDES)])
        return _lathed([(0, profile[0][1]), *profile, (0, profile[-1][1])], circle)

    def exact(self, transform: Floats) -> Exact | None:
        scales = np.linalg.norm(transform[:, :3], axis=0)
        is_even = _square_axes(transform) is not None and np.ptp(scales) <= _ROUNDING * scales.max()
        if not (is_even and self.is_capped and self.bottom == self.top > 0):
            return None
        center, along, radius = transform[:, 3], transform[:, 1] * self.length / 2, float(self.top * scales[0])
        return Capsule(center - along, center + along, radius) if self.length else Sphere(center, radius)


@dataclass(frozen=True)
class Surface:
    triangles: Floats

    def exact(self, transform: Floats) -> None:
        return None


Form = Box | Round | Surface


def surface_area(shape: Exact) -> float:
    if isinstance(shape, Aabb | Obb):
        x, y, z = shape.half
        return 8 * (x * y + y * z + z * x)
    length = (shape.end - shape.start).length() if isinstance(shape, Capsule) else 0
    return 2 * math.pi * shape.radius * (2 * shape.radius + length)


def _square_axes(transform: Floats) -> Floats | None:
    """Unit axes at exact right angles, a row each. None if the transform shears or flattens."""
    axes = (transform[:, :3] / np.linalg.norm(transform[:, :3], axis=0)).T
    if not np.allclose(axes @ axes.T, np.eye(3), rtol=0, atol=_ROUNDING):
        return None
    z = np.cross(axes[0], axes[1])
    z /= np.linalg.norm(z)
    return np.array([axes[0], np.cross(z, axes[0]), z])


def _lathed(profile: list[tuple[float, float]], around: Floats) -> Floats:
    """The surface that a line of (radius, y) points sweeps around y, through these (x, z) directions."""
    rings = np.array([np.insert(around * radius, 1, y, axis=1) for radius, y in profile], float)
    onward = np.roll(rings, -1, axis=1)
    halves = (rings[:-1], onward[:-1], onward[1:]), (rings[:-1], onward[1:], rings[1:])
    triangles: Floats = np.concatenate([np.stack(half, axis=2).reshape(-1, 3, 3) for half in halves])
    return triangles[has_area(triangles)]
