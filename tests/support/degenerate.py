"""Seeded pairs of the kinds that break GJK and EPA, judged by brute force.

The signed distance of two convex shapes is their widest gap along any direction. Every direction gives a true lower
bound, and the best is among those that two or three of their points define, so the reference tries all of those.
It works them out in integers, since the normal of a sliver is all rounding in floats.
"""

import itertools
import random
from collections import Counter

import numpy as np

from hitbench.collision import Capsule, Hull, Sphere, Vec3, contact, distance, overlaps, raycast, sweep, turned_axes
from support import random_shapes
from support.reference import points_and_radius

CUBE = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
UNIT = 2.0**120
HAIRS = [0, 0, 1e-15, -1e-15, 1e-12, -1e-12, 1e-9, -1e-9, 1e-6, -1e-6]


class Reference:
    def __init__(self, a, b):
        (mine, my_radius), (theirs, their_radius) = points_and_radius(a), points_and_radius(b)
        mine, theirs = (_exact(dict.fromkeys(map(tuple, points))) for points in (mine, theirs))
        self._differences, self.radius = (mine[:, None] - theirs).reshape(-1, 3), my_radius + their_radius
        self._floats = self._differences.astype(float) / UNIT
        (my_edges, my_starts), (their_edges, their_starts) = _edges(mine), _edges(theirs)
        self._corners_and_edges = (mine, their_starts, their_edges), (-theirs, -my_starts, my_edges)
        self._faces = _units(_normals(mine), _normals(theirs), _cross(my_edges[:, None], their_edges), np.eye(3))

    def gaps(self, directions, offset=(0, 0, 0)):
        return (directions @ (self._floats + np.array(offset)).T).min(axis=1) - self.radius

    def distance(self, offset=(0, 0, 0)):
        """Negative by the penetration depth."""
        shift = _exact([offset])
        ways = [
            _cross(_cross(edges, ends[:, None] + shift - starts), edges)
            for ends, starts, edges in self._corners_and_edges
        ]
        return self.gaps(np.concatenate([self._faces, _units(self._differences + shift, *ways)]), offset).max()

    def time_within(self, level, velocity):
        """When a straight move first takes the gap to every face below `level`, or None. Margins count as sharp."""
        gaps, rates = self.gaps(self._faces) - level, self._faces @ np.array(velocity)
        enter = (gaps[rates < 0] / -rates[rates < 0]).max(initial=0)
        leave = (gaps[rates > 0] / -rates[rates > 0]).min(initial=1)
        return enter if enter < leave and (gaps[rates == 0] < 0).all() else None


def _exact(points):
    return np.array([[int(part * UNIT) for part in point] for point in points], object)


def _cross(a, b):
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


def _edges(points):
    first, second = np.triu_indices(len(points), 1)
    return points[second] - points[first], points[first]


def _normals(points):
    a, b, c = points[np.array(list(itertools.combinations(range(len(points)), 3)), int).reshape(-1, 3).T]
    return _cross(b - a, c - a)


def _units(*arrays):
    vectors = np.concatenate([array.reshape(-1, 3).astype(float) for array in arrays])
    lengths = np.linalg.norm(vectors, axis=1)
    units = vectors[lengths > 0] / lengths[lengths > 0, None]
    return np.concatenate([units, -units])


def _rock(rng):
    return np.array([random_shapes.vector(rng) for _ in range(rng.randint(4, 8))])


def _lattice(rng):
    return np.array([(-1, -1, 0), (1, 0, 0), (0, 1, 0), *(random_shapes.vector(rng, 1, True) for _ in range(5))], float)


def _turn(rng):
    return np.array(turned_axes(random_shapes.vector(rng, 180)))


def _parallel_faces(rng):
    turn, twist = _turn(rng), np.array(turned_axes(random_shapes.vector(rng, rng.choice([0, 1e-14, 1e-10, 1e-6]))))
    return CUBE * rng.choice([0.5, 1]) @ turn, CUBE @ twist @ turn


def _thin(rng, axes, thinness):
    turn = _turn(rng)
    squashed = (_rock(rng) * np.where(np.arange(3) < axes, rng.choice(thinness), 1) for _ in "ab")
    return next(squashed) @ turn, rng.choice([next(squashed) @ rng.choice([turn, _turn(rng)]), _rock(rng)])


def _flat(rng):
    return _lattice(rng) * (1, 1, 0), rng.choice([_lattice(rng) * (1, 1, 0), _lattice(rng)[:, ::-1] * (0, 1, 1), CUBE])


def _repeated(rng):
    rock = _rock(rng)[:5]
    a, b, c, *_ = rock
    return np.array([*rock, a, b * (1 + 2e-16), (a + b) / 2, (a + b + c) / 3, rock.mean(axis=0)]), _rock(rng)


def _pebble(rng):
    slab = CUBE * (10 ** rng.uniform(1, 5), rng.choice([1e-3, 1]), 10 ** rng.uniform(1, 5))
    return _rock(rng) * 10 ** rng.uniform(-4, -1), slab @ rng.choice([np.eye(3), _turn(rng)])


FAMILIES = {
    "parallel faces": _parallel_faces,
    "on a lattice": lambda rng: (_lattice(rng), _lattice(rng)),
    "the same hull": lambda rng: (rng.choice([_rock(rng), CUBE, CUBE @ _turn(rng)]),) * 2,
    "slivers": lambda rng: _thin(rng, 1, [1e-3, 1e-6, 1e-9, 1e-12, 1e-15, 0]),
    "needles": lambda rng: _thin(rng, 2, [1e-3, 1e-6, 1e-9, 1e-12]),
    "flat": _flat,
    "repeated and inner points": _repeated,
    "a pebble on a slab": _pebble,
}


def make_pair(seed):
    """A third of the first shapes are no hulls. A fifth of the pairs are far from the origin, tiny or huge."""
    rng, family = random.Random(seed), list(FAMILIES)[seed % len(FAMILIES)]
    mine, theirs = rng.sample(FAMILIES[family](rng), 2)
    scale, far = rng.choice([(1, 0)] * 12 + [(1, 2.0**20), (1, 1e8), (2.0**-30, 0), (2.0**20, 0)])
    far *= family not in ("needles", "a pebble on a slab") or far < 1e8  # rounding would leave them on one line
    b, radius = Hull(theirs * scale + far), rng.choice([0, 0.5]) * scale
    others = [lambda points: Sphere(points[0], radius), lambda points: Capsule(*points[:2], radius)]
    make, points = rng.choice([Hull] * 4 + others), mine * scale + far
    match rng.choice(["as it is", "the same center", "anywhere", "touching", "touching", "corner to corner"]):
        case "the same center":
            points = points + np.array(b.center - make(points).center)
        case "anywhere":
            points = points + np.array(random_shapes.vector(rng, 2, "lattice" in family or "flat" in family)) * scale
        case "touching":
            way = random_shapes.direction(rng) * scale
            if hit := sweep(make(points).moved(way * 4), b, -way, dt=4):
                points = points + np.array(way * (4 - hit.time + rng.choice(HAIRS)))
        case "corner to corner":
            points = points + (np.array(rng.choice(b.points)) - points[0]) + rng.choice(HAIRS) * scale
    return rng, family, make(points), b


def judge_pair(seed):
    """Counts of what was tried, and the wrong answers as text."""
    try:
        rng, family, a, b = make_pair(seed)
    except ValueError as error:  # rounding has put a needle's points on one line
        assert "one line" in str(error)
        return Counter(refused=1), []
    both, reference = a.bounds.joined(b.bounds), Reference(a, b)
    close, gap = 1e-12 * both.half.largest() + 1e-14 * both.largest(), reference.distance()
    counts = Counter(["pairs", "touching" if abs(gap) <= close else "apart" if gap > 0 else "overlapping"])
    checks = _at_rest(a, b, reference, gap, close) | _ray(rng, b, both.half.largest(), close)
    if gap > close:
        checks |= _moving(rng, a, b, reference, close)
    return counts, [f"seed {seed}, {family}: {name}" for name, holds in checks.items() if not holds]


def _holds(shape, point, close):
    return Reference(Sphere(point, 0), shape).distance() <= close


def _at_rest(a, b, reference, gap, close):
    found, apart = contact(a, b), distance(a, b)
    checks = {
        "overlaps": abs(gap) <= close or overlaps(a, b) == overlaps(b, a) == bool(found) == (gap < 0),
        "distance": abs(apart.distance - max(gap, 0)) <= close,
        "closest points": abs((apart.point_a - apart.point_b).length() - apart.distance) <= close,
        "points on the shapes": _holds(a, apart.point_a, close) and _holds(b, apart.point_b, close),
    }
    if found:
        checks["depth"] = abs(found.depth + gap) <= close
        # A center a hair from a corner has only a few digits of normal. A ball is freed along it all the same.
        push = found.normal * found.depth
        left = reference.distance(push) if reference.radius else reference.gaps(np.array([found.normal]), push)[0]
        checks["normal"] = abs(found.normal.length() - 1) < 1e-12 and abs(left) <= close
    return checks


def _moving(rng, a, b, reference, close):
    aim = rng.choice([b.center, rng.choice(b.points)]) - Vec3(*rng.choice(points_and_radius(a)[0]))
    velocity = aim * rng.choice([0.9, 1.5, 1000])
    close += 1e-14 * velocity.length()
    hit, deep = sweep(a, b, velocity), reference.time_within(-close - reference.radius, velocity)
    if not hit:
        return {"a hit is found": deep is None}
    offset = velocity * hit.time
    return {
        "nothing comes before the hit": deep is None or hit.time <= deep,
        "the hit is a touch": abs(reference.distance(offset)) <= close,
        "its normal parts them": reference.gaps(np.array([hit.normal]), offset)[0] >= -close,
    }


def _ray(rng, hull, size, close):
    """Aimed at a point of the hull, so it must hit by time 1."""
    target = (rng.choice(hull.points) + rng.choice([hull.center, *hull.points])) / 2
    way = rng.choice([random_shapes.direction(rng), Vec3(1.0, 0.0, 0.0)]) * (3 * size)
    hit, reference = raycast(target - way, way, hull), Reference(Sphere(target - way, 0), hull)
    if not hit:
        return {"the ray hits": reference.time_within(-close, way * 2) is None and reference.distance(way) > 0}
    deep = reference.time_within(-close, way)
    return {
        "the ray hits the surface": hit.time == 0 or abs(reference.distance(way * hit.time)) <= close,
        "the ray hits it first": deep is None or hit.time <= deep,
    }
