"""Detection functions as people write them. Each is sound, until `slip` names a mistake to make."""

import itertools
import math

import numpy as np

from hitbench.collision import Obb, contact, overlaps


def aabbs(low_a, high_a, low_b, high_b, slip=""):
    return all(low_a[i] < high_b[i] and low_b[i] < high_a[i] for i in range(2 if slip == "no z" else 3))


def spheres(a, r, b, s, slip=""):
    return (a - b).dot(a - b) < (r * r + s * s if slip == "squares" else (r + s) ** 2)


def spheres_by_point(a, r, b, s):
    return (a + b) / 2 if spheres(a, r, b, s) else None


def spheres_by_normal(a, r, b, s):
    return (a - b if a != b else a.with_axis(0, 9)).normalized() if spheres(a, r, b, s) else None


def obbs(a, b, slip=""):
    if slip == "bounds":
        return overlaps(a.bounds, b.bounds)
    return contact(b, a) if slip == "swapped" else contact(Obb(a.center, a.half * (1 - 1e-6), a.axes), b)


def ray_box(origin, direction, low, high, slip=""):
    if slip == "normalizes":
        direction = direction.normalized()
    enter, leave = -math.inf, 1.0 if slip == "ends at 1" else math.inf
    for start, speed, bottom, top in zip(origin, direction, low, high, strict=True):
        if speed == 0 and slip not in ("divides", "minus zero"):
            if not bottom <= start <= top and slip != "skips":
                return None
            continue
        scale = math.copysign(math.inf, speed) if slip == "minus zero" and speed == 0 else 1 / speed
        near, far = (top, bottom) if speed < 0 else (bottom, top)
        enter, leave = max(enter, (near - start) * scale), min(leave, (far - start) * scale)
    if enter > leave or (leave < 0 and slip != "behind") or (enter < 0 and slip == "outside only"):
        return None
    return enter if slip == "negative" else max(enter, 0)


def ray_box_by_minus_one(origin, direction, low, high):
    return -1 if (time := ray_box(origin, direction, low, high)) is None else time


def ray_box_by_infinity(origin, direction, low, high):
    return math.inf if (time := ray_box(origin, direction, low, high)) is None else np.float32(time)


def ray_box_by_flag(origin, direction, low, high):
    return (time := ray_box(origin, direction, low, high)) is not None, time


def ray_box_by_zero(origin, direction, low, high):
    return ray_box(origin, direction, low, high) or 0


def ray_box_as_in_c(origin, direction, low, high):
    return int(ray_box(origin, direction, low, high) is not None)


def sphere_box(center, radius, low, high, slip=""):
    center = np.array(center)
    away = center - np.clip(center, low, high)
    length = float(np.linalg.norm(away))
    if (abs(away).max() if slip == "square" else length) > radius:
        return None
    if length > 0 or slip == "no inside":
        return away / (1 if slip == "long normal" else length or 1), radius - length
    depths = np.concatenate([center - low, np.array(high) - center])
    return np.concatenate([-np.eye(3), np.eye(3)])[depths.argmin()], radius + depths.min()


def _push(a, b, axes, slip):
    lengths = np.linalg.norm(axes, axis=1, keepdims=True)
    axes = (axes / np.maximum(lengths, 1e-9))[lengths[:, 0] > 1e-9]
    axes = axes if slip == "one winding" else np.concatenate([axes, -axes])
    depths = (b @ axes.T).max(axis=0) - (a @ axes.T).min(axis=0)
    push = axes[depths.argmin()] * depths.min()
    return None if depths.min() <= 0 else -push if slip == "reversed" else push


def polygons(a, b, slip=""):
    a, b = np.array(a), np.array(b)
    edges = [np.roll(a, 1, axis=0) - a, (b - np.roll(b, 1, axis=0))[: 0 if slip == "one polygon" else None]]
    return _push(a, b, np.concatenate(edges)[:, ::-1] * (1, -1), slip)


def hulls(a, b, slip=""):
    a, b = np.array(a), np.array(b)
    mine, theirs = (np.array([q - p for p, q in itertools.combinations(points, 2)]) for points in (a, b))
    pairs = [(mine, mine), (theirs, theirs), (mine, theirs)][: 2 if slip == "faces only" else 3]
    return _push(a, b, np.concatenate([np.cross(p[:, None], q).reshape(-1, 3) for p, q in pairs]), slip)


def point_pairs(points, radius, slip=""):
    cells = {}
    for i, point in enumerate(points):
        home = tuple(math.floor(part / radius) for part in point)
        for cell in itertools.product(*(range(part - 1, part + 2) for part in home)):
            for j in cells.get(cell, ()):
                if math.dist(point, points[j]) <= radius or slip == "candidates":
                    yield from [(i, j), (j, i)][: 1 + (slip == "both ways")]
        members = cells.setdefault(tuple(int(part / radius) for part in point) if slip == "int" else home, [])
        members += [i] * (len(members) < 32 or slip != "full cell")


def box_pairs(mins, maxs, slip=""):
    order, pairs = sorted(range(len(mins)), key=lambda i: mins[i][0]), []
    for place, i in enumerate(order):
        for j in order[place + (slip != "itself") :]:
            if mins[j][0] > (min(maxs[i][0], mins[i][0] + 10) if slip == "small only" else maxs[i][0]):
                break
            if all(mins[i][k] <= maxs[j][k] and mins[j][k] <= maxs[i][k] for k in (1, 2)):
                pairs.append((mins[i], mins[j]) if slip == "no indices" else (i, j))
    return np.array(pairs)


def triangle(start, end, a, b, c, slip=""):
    way, ab, ac, offset = end - start, b - a, c - a, start - a
    det = ab.dot(way.cross(ac))
    if (det if slip == "front only" else abs(det)) < 1e-6:
        return None
    u, v, t = offset.dot(way.cross(ac)) / det, way.dot(offset.cross(ab)) / det, ac.dot(offset.cross(ab)) / det
    if min(u, v, 1 - u - v, t, 1 - t) < 0 or (slip == "open edges" and u * v == 0):
        return None
    return t * way.length() if slip == "distance" else t


def triangle_by_zero(start, end, a, b, c):
    return max(t, 1e-9) if (t := triangle(start, end, a, b, c)) is not None else 0


def triangle_by_side(start, end, a, b, c):
    return 0 if triangle(start, end, a, b, c) is None else 1 if (b - a).cross(c - a).dot(start - a) > 0 else -1
