"""Seeded shapes. Half are on a coarse lattice, where faces line up and edges are parallel."""

import itertools

from hitbench.collision import Aabb, Capsule, Hull, Obb, Segment, Sphere, Triangle, Vec3, turned_axes

KINDS = ["aabb", "obb", "sphere", "segment", "triangle", "capsule", "hull"]


def vector(rng, reach=1.0, lattice=False):
    values = [rng.uniform(-reach, reach) for _ in range(3)]
    return Vec3(*(round(2 * value) / 2 if lattice else value for value in values))


def direction(rng):
    return Vec3(*(rng.gauss(0, 1) for _ in range(3))).normalized()


def shape(rng, kind, center, size=1.0, lattice=False):
    half = Vec3(*(rng.choice([0.5, 1.0]) if lattice else rng.uniform(0.05, 1) for _ in range(3))) * size
    if kind == "aabb":
        return Aabb(center - half, center + half)
    if kind == "obb":
        turn = [rng.choice([0, 0, 45, 90]) if lattice else rng.uniform(0, 360) for _ in range(3)]
        return Obb(center, half, turned_axes(turn))
    if kind in ("sphere", "point"):
        return Sphere(center, half.x if kind == "sphere" else 0)
    if kind == "capsule":
        axis = Vec3(0.0, half.y, 0.0) if rng.random() < 0.6 else vector(rng, size, lattice)
        return Capsule(center - axis, center + axis, half.x / 2)
    if kind == "hull":
        return hull(rng, center, half, lattice)
    points = [center + vector(rng, 2 * size, lattice) for _ in range(3)]
    return Segment(*points[:2]) if kind == "segment" else Triangle(*points)


def hull(rng, center, half, lattice):
    """A rock. On the lattice it is some of a box's corners, such as a ramp, and elsewhere at times a turned box."""
    corners = [Vec3(*corner) for corner in itertools.product(*zip(-half, half, strict=True))]
    if lattice:
        return Hull(center + corner for corner in rng.sample(corners, rng.randint(5, 8)))
    if rng.random() < 0.2:
        x, y, z = turned_axes(vector(rng, 180))
        return Hull(center + x * i + y * j + z * k for i, j, k in corners)
    ways = (direction(rng) for _ in range(rng.randint(4, 12)))
    return Hull(center + Vec3(way.x * half.x, way.y * half.y, way.z * half.z) * 1.5 for way in ways)
