"""Points and boxes that are hard on a broad phase, and their pairs as numpy finds them by trying all."""

import numpy as np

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


def rods(count):
    """Long and thin along all three axes, each meeting two or three others."""
    rng = np.random.default_rng(9)
    centers, along = rng.random((count, 3)), np.arange(3) == rng.integers(3, size=(count, 1))
    return centers - np.where(along, 0.25, 5 / count), centers + np.where(along, 0.25, 5 / count)
