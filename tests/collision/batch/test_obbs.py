"""`obb_overlaps` against a linear program, and against single calls."""

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial.transform import Rotation

from hitbench.collision import Obb, batch, overlaps


def boxes(seed, count):
    rng = np.random.default_rng(seed)
    axes = Rotation.from_quat(rng.normal(size=(count, 4))).as_matrix()
    return [rng.random((count, 3)) * 2, rng.choice([0, 0.1, 0.5, 1.5], (count, 3)), axes]


def share_a_point(*pair):
    normals = np.concatenate([sign * axes for _, _, axes in pair for sign in (1, -1)])
    limits = np.concatenate([sign * axes @ center + half for center, half, axes in pair for sign in (1, -1)])
    return linprog(np.zeros(3), normals, limits, bounds=(None, None)).success


def test_against_a_linear_program():
    a, b = boxes(1, 301), boxes(2, 301)
    expected = list(map(share_a_point, zip(*a, strict=True), zip(*b, strict=True)))
    assert 30 < sum(expected) < 270 and batch.obb_overlaps(*a, *b).tolist() == expected


@pytest.mark.parametrize("count", [0, 1, 7, 8, 9, 500])
def test_the_same_as_single_calls_where_parallel_boxes_all_but_touch(count):
    center, half, axes = (part[:count] for part in boxes(3, 500))
    apart = 2 * half[:, :1] + np.random.default_rng(4).integers(-20, 60, (count, 1)) * 2e-16
    other = center + axes[:, 0] * apart
    expected = list(map(overlaps, map(Obb, center, half, axes), map(Obb, other, half, axes)))
    assert batch.obb_overlaps(center, half, axes, other, half, axes).tolist() == expected


def test_plain_python_gives_the_same_answers(stop_compiling):
    a, b = boxes(7, 43), boxes(8, 43)
    expected = batch.obb_overlaps(*a, *b)
    stop_compiling()
    assert np.array_equal(batch.obb_overlaps(*a, *b), expected) and 0 < expected.sum() < 43


@pytest.mark.parametrize("row", [0, 10])
@pytest.mark.parametrize("value", [np.nan, np.inf, -2e9])
@pytest.mark.parametrize("argument", range(6))
def test_a_bad_number_is_named_wherever_it_is(argument, value, row):
    name = f"{('center', 'half', 'axes')[argument % 3]}_{'ab'[argument // 3]}"
    for place in range(9 if argument % 3 == 2 else 3):
        arrays = boxes(5, 11) + boxes(6, 11)
        arrays[argument][row].flat[place] = value
        with pytest.raises(ValueError, match=f"{name} .* row {row}"):
            batch.obb_overlaps(*arrays)


@pytest.mark.parametrize(("argument", "message"), [(1, "half_a must not be negative"), (5, "axes_b must have length")])
def test_negative_sizes_and_skewed_axes(argument, message):
    arrays = boxes(5, 11) + boxes(6, 11)
    arrays[argument][3, 1] = -0.1
    with pytest.raises(ValueError, match=f"{message}.* row 3"):
        batch.obb_overlaps(*arrays)


def test_coordinates_at_the_limit_are_accepted():
    box = [[1e9, -1e9, 1e9]], [[1, 1, 1]], [np.eye(3)]
    assert batch.obb_overlaps(*box, *box).tolist() == [True]
