"""Each filled shape reaches the mesh that draws it, or is refused."""

import pytest

from hitbench.collision import Aabb, Capsule, Hull, Obb, Segment, Sphere, Triangle, Vec3
from hitbench.scenes.model.drawing import Filled
from hitbench.scenes.palette import SOLID
from hitbench.viewer.render.instances import solid_rows


def test_shapes_are_sorted_by_mesh_and_placed_from_the_origin():
    shapes = [
        Sphere((1, 0, 0), 1),
        Aabb((1, -1, -1), (3, 1, 1)),
        Triangle((3, 0, 0), (0, 1, 0), (0, 0, 1)),
        Capsule((4, -1, 0), (4, 1, 0), 1),
        Obb((5, 0, 0), (1, 1, 1)),
        Hull([(6, 0, 0), (6, 1, 0), (6, 0, 1)]),
    ]
    tables = solid_rows([Filled(shape, SOLID) for shape in shapes], Vec3(1, 0, 0))
    assert [table[:, 0].tolist() for table in tables] == [[1, 4], [2], [0, 3], [5, 5]]


def test_a_shape_without_a_mesh_is_not_dropped():
    with pytest.raises(TypeError, match="segment"):
        solid_rows([Filled(Segment((0, 0, 0), (1, 0, 0)), SOLID)], Vec3(0, 0, 0))
