"""Lays a drawing out as the rows of floats that the shaders read. Positions become relative to an origin."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hitbench.collision import Aabb, Hull, Triangle, Vec3
from hitbench.collision.broadphase.pairs import Floats
from hitbench.collision.shapes import Box, Round
from hitbench.collision.vec import ZERO
from hitbench.scenes.model.drawing import Cloud, Filled, Line
from hitbench.scenes.palette import Color

SOLID = {"origin": 3, "x": 3, "y": 3, "z": 3, "color": 4}
BALL = {"center": 3, "half_axis": 3, "radius": 1, "color": 4}
LINE = {"start": 3, "end": 3, "color": 4, "style": 2}

SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]
TRIANGLE = [(0, 0, 0, 0, 0, 1), (1, 0, 0, 0, 0, 1), (0, 1, 0, 0, 0, 1)]
CUBE = [
    (*np.roll((side, u, v * side), axis), *np.roll((side, 0, 0), axis))
    for axis, side in itertools.product(range(3), (1, -1))
    for u, v in SQUARE
]
CUBE_EDGES = np.array(Aabb((-1, -1, -1), (1, 1, 1)).edges())
TRIANGLE_EDGES = np.array(Triangle((0, 0, 0), (1, 0, 0), (0, 1, 0)).edges())

THINNEST = 1e-5  # of a box's longest side. A flat one still needs three directions to have normals
_GRID_COLOR = (0.55, 0.62, 0.75)


def solid_rows(items: Sequence[Filled], origin: Vec3) -> list[Floats]:
    """The rows of the boxes, of the triangles, of the balls and of the hulls' facets."""
    by_mesh: dict[str, list[tuple[float, ...]]] = {"box": [], "triangle": [], "ball": []}
    for mesh, row in (_row(item) for item in items if not isinstance(item.shape, Hull)):
        by_mesh[mesh].append(row)
    tables = [np.array(rows, float).reshape(-1, 11 if mesh == "ball" else 16) for mesh, rows in by_mesh.items()]
    tables.append(np.concatenate([np.empty((0, 16)), *(facets for facets, _ in _hulls(items))]))
    for table in tables:
        table[:, :3] -= np.array(origin)
    return tables


@lru_cache(maxsize=65536)
def _row(item: Filled) -> tuple[str, tuple[float, ...]]:
    shape, color = item
    if isinstance(shape, Round):
        return "ball", (*shape.center, *(shape.core.end - shape.center), shape.radius, *color)
    if isinstance(shape, Triangle):
        return "triangle", (*shape.a, *(shape.b - shape.a), *(shape.c - shape.a), *shape.normal, *color)
    if isinstance(shape, Box):
        least = THINNEST * shape.half.largest()
        x, y, z = (axis * max(half, least) for axis, half in zip(shape.axes, shape.half, strict=True))
        return "box", (*shape.center, *x, *y, *(z if x.cross(y).dot(z) >= 0 else -z), *color)
    raise TypeError(f"there is no mesh to fill a {shape.kind} with")


def hull_outlines(items: Sequence[Filled], origin: Vec3) -> Floats:
    """Only their creases, and not the edges that cut a flat face into triangles."""
    creases = np.concatenate([np.empty((0, 16)), *(creases for _, creases in _hulls(items))])
    creases[:, :3] -= np.array(origin)
    return outlines(creases, TRIANGLE_EDGES[:1])


def _hulls(items: Sequence[Filled]) -> list[tuple[Floats, Floats]]:
    return [_hull_rows(shape, color) for shape, color in items if isinstance(shape, Hull)]


@lru_cache(maxsize=1024)
def _hull_rows(hull: Hull, color: Color) -> tuple[Floats, Floats]:
    """Its facets, and its creases as triangles of which only the first edge counts."""
    facets = [(*t.a, *(t.b - t.a), *(t.c - t.a), *t.normal, *color) for t in hull.triangles()]
    creases = [(*start, *(end - start), *ZERO, *ZERO, *color) for start, end in hull.edges()]
    return np.array(facets, float), np.array(creases, float).reshape(-1, 16)


def outlines(solids: Floats, edges: Floats, faint: bool = False) -> Floats:
    """Each solid's edges, in a lighter tone of its color. Faint glass gets none."""
    solids = solids[solids[:, 15] > 0.32]
    ends = solids[:, None, None, :3] + edges @ solids[:, 3:12].reshape(-1, 1, 3, 3)
    rows = np.empty((len(solids), len(edges), 12))
    rows[..., :6] = ends.reshape(len(solids), len(edges), 6)
    rows[..., 6:9] = solids[:, None, 12:15] * 0.62 + 0.36
    rows[..., 9:] = (0.55, 1.0, 0.0) if faint else (1.0, 1.4, 0.0)
    return rows.reshape(-1, 12)


def line_rows(lines: Sequence[Line], origin: Vec3) -> Floats:
    numbers = [(*line.start, *line.end, *line.color, line.width, line.dashed) for line in lines]
    rows = np.array(numbers, float).reshape(-1, 12)
    rows[:, :6] -= np.tile(origin, 2)
    return rows


def cloud_rows(cloud: Cloud, origin: Vec3, dots: bool) -> Floats:
    points = np.asarray(cloud.points, float).reshape(-1, 1 if dots else 2, 3) - np.array(origin)
    rows = np.empty((len(points), 12))
    rows[:, :3], rows[:, 3:6], rows[:, 6:] = points[:, 0], points[:, -1], (*cloud.color, cloud.width, 0.0)
    return rows


@lru_cache(maxsize=8)
def ground(bounds: Aabb) -> Floats:
    """A quiet grid under the scene, fading with distance. Relative to the middle of the bounds."""
    reach = 1.5 * max(bounds.half.x, bounds.half.z) or 1.0
    decade = 10.0 ** math.floor(math.log10(reach / 10))
    spacing = min((step * decade for step in (1, 2, 5, 10)), key=lambda spacing: abs(reach / spacing - 9))
    count, center = math.ceil(reach / spacing), bounds.center
    x, z = (round(along / spacing) * spacing - along for along in (center.x, center.z))
    snapped = Vec3(x, -bounds.half.y - reach / 400, z)
    lines = []
    for across, along in itertools.product(range(-count, count + 1), range(-count, count)):
        opacity = 0.2 * (1 - math.hypot(across, along + 0.5) / count)
        for start, way in ((Vec3(across, 0, along), Vec3(0, 0, 1)), (Vec3(along, 0, across), Vec3(1, 0, 0))):
            if opacity > 0.01:
                start, end = snapped + start * spacing, snapped + (start + way) * spacing
                lines.append(Line(start, end, (*_GRID_COLOR, opacity), 1.0, False, False))
    return line_rows(lines, ZERO)
