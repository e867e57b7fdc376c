"""Contact shadows: each shape darkens the faces straight below it, the more sharply the nearer it is."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hitbench.collision import Aabb, Hull, Shape, Triangle, Vec3
from hitbench.collision.broadphase.pairs import Floats
from hitbench.collision.shapes import Box
from hitbench.scenes import Drawing, View

LAYOUT = {"anchor": 3, "ab": 4, "cd": 4, "ef": 4, "extent": 4, "origin": 3, "u": 3, "v": 3, "style": 4}
_WIDTH = sum(LAYOUT.values())
_CORNERS = 6
_LEAST_RISE = 0.3  # of a face's normal. On a steeper one, a shadow would be a long smear
_MOST_CASTERS = 300  # of more solids, only the bodies cast shadows
_FAINTEST = 0.04
_BLUR, _BLUR_BY_HEIGHT = 0.3, 0.04  # of the shape's thinnest side, and of its height above the face
# How dark a shadow is at contact, and the height at which it is half that, in the shape's thinnest side.
_OF_A_BODY, _OF_A_SOLID = (0.62, 14.0), (0.36, 5.0)

_Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class _Face:
    origin: Vec3
    u: Vec3
    v: Vec3
    normal: Vec3
    is_triangle: bool
    bounds: Aabb


def shadow_rows(drawing: Drawing, view: View, origin: Vec3) -> Floats:
    """Faint glass neither casts nor takes any. The grid takes those of shapes with nothing else below them."""
    wide = view.bounds.grown(view.bounds.half.largest())
    has_grid = not (view.flat or drawing.scenery or "grid" in drawing.hidden)
    grid = Aabb(*(end.with_axis(1, view.bounds.min.y) for end in (wide.min, wide.max))) if has_grid else None
    bodies = {id(body): body for body in drawing.bodies if body.kind != "point"}
    solids = tuple(shape for shape, color in drawing.filled if color[3] > 0.5 and id(shape) not in bodies)
    takers = (*solids, *drawing.floors)
    casters = solids if len(solids) <= _MOST_CASTERS else ()
    rows = np.concatenate([_among(casters, grid), _rows(bodies.values(), takers, grid, _OF_A_BODY)])
    rows[:, :3] -= np.array(origin)
    return rows


@lru_cache(maxsize=8)
def _among(solids: tuple[Shape, ...], grid: Aabb | None) -> Floats:
    return _rows(solids, solids, grid, _OF_A_SOLID)


def _rows(casters: Iterable[Shape], takers: tuple[Shape, ...], grid: Aabb | None, darkness: _Point) -> Floats:
    faces, low, high = _faces(takers)
    rows = []
    for caster in casters:
        bounds = caster.bounds
        thinnest = 2 * min((half for half in bounds.half if half), default=1.0)
        around = bounds.grown(2 * _BLUR * thinnest)
        (left, _, back), (right, _, front) = around.min, around.max
        below = (low <= (right, bounds.max.y, front)).all(axis=1) & (high[:, 0] >= left) & (high[:, 2] >= back)
        cast = []
        for face in (faces[number] for number in np.flatnonzero(below).tolist()):
            cast.append(_row(caster, face, thinnest, darkness))
            if cast[-1] and _catches_all(face, bounds):
                break
        if grid and not any(cast) and bounds.min.y > grid.min.y and not isinstance(caster, Triangle):
            cast = [_row(caster, face, thinnest, _OF_A_BODY) for face in _faces_of(grid)]
        rows += cast
    return np.array([row for row in rows if row], float).reshape(-1, _WIDTH)


def _catches_all(face: _Face, caster: Aabb) -> bool:
    u, v = face.u, face.v
    for x, z in itertools.product((caster.min.x, caster.max.x), (caster.min.z, caster.max.z)):
        x, z, area = x - face.origin.x, z - face.origin.z, u.x * v.z - u.z * v.x
        along_u, along_v = (x * v.z - z * v.x) / area, (u.x * z - u.z * x) / area
        if min(along_u, along_v) < 0 or (along_u + along_v if face.is_triangle else max(along_u, along_v)) > 1:
            return False
    return True


@lru_cache(maxsize=4096)
def _row(caster: Shape, face: _Face, thinnest: float, darkness: _Point) -> tuple[float, ...]:
    """Empty unless the shape is above the face. A neighbor in a mesh, which shares a corner with it, is not."""
    bounds = caster.bounds
    low, high = (end / face.normal.y for end in caster.extent(face.normal, face.origin))
    if (low if isinstance(caster, Triangle) else low + high) <= thinnest / 100:
        return ()
    height = max(0.0, low)
    blur, dark = _BLUR * thinnest + _BLUR_BY_HEIGHT * height, darkness[0] / (1 + height / (darkness[1] * thinnest))
    anchor, reach = bounds.center.with_axis(1, bounds.max.y), bounds.grown(blur)
    x0, z0 = max(reach.min.x, face.bounds.min.x) - anchor.x, max(reach.min.z, face.bounds.min.z) - anchor.z
    x1, z1 = min(reach.max.x, face.bounds.max.x) - anchor.x, min(reach.max.z, face.bounds.max.z) - anchor.z
    if dark < _FAINTEST or x0 >= x1 or z0 >= z1:
        return ()
    corners = (part for x, z in _footprint(caster) for part in (x - anchor.x, z - anchor.z))
    style = caster.margin, blur, dark, face.is_triangle
    return (*anchor, *corners, x0, z0, x1, z1, *(face.origin - anchor), *face.u, *face.v, *style)


@lru_cache(maxsize=512)
def _footprint(shape: Shape) -> list[_Point]:
    """Its core from above, counterclockwise, by Andrew's monotone chain. Of too many corners, the flattest go."""
    if isinstance(shape, Aabb):
        points = sorted({(x, z) for x in (shape.min.x, shape.max.x) for z in (shape.min.z, shape.max.z)})
    else:
        points = sorted({(point.x, point.z) for edge in shape.core.edges() for point in edge})
    outline: list[_Point] = []
    for half in (points, points[::-1]):
        chain: list[_Point] = []
        for point in half:
            while len(chain) > 1 and _area(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        outline += chain[:-1]
    while (count := len(outline)) > _CORNERS:
        del outline[min(range(count), key=lambda i: _area(outline[i - 1], outline[i], outline[(i + 1) % count]))]
    outline = outline or points
    return outline + outline[-1:] * (_CORNERS - len(outline))


def _area(a: _Point, b: _Point, c: _Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


@lru_cache(maxsize=8)
def _faces(shapes: tuple[Shape, ...]) -> tuple[list[_Face], Floats, Floats]:
    """Those that look up, the highest first, with their bounds as arrays."""
    faces = sorted((face for shape in shapes for face in _faces_of(shape)), key=lambda face: -face.bounds.max.y)
    ends = np.array([(*face.bounds.min, *face.bounds.max) for face in faces]).reshape(-1, 6)
    return faces, ends[:, :3], ends[:, 3:]


@lru_cache(maxsize=65536)
def _faces_of(shape: Shape) -> list[_Face]:
    if isinstance(shape, Hull):
        return [face for facet in shape.triangles() if facet.normal.y > 0 for face in _faces_of(facet)]
    faces = []
    if isinstance(shape, Triangle):
        up = shape.normal if shape.normal.y > 0 else -shape.normal
        faces.append(_Face(shape.a, shape.b - shape.a, shape.c - shape.a, up, True, shape.bounds))
    elif isinstance(shape, Box):
        for axis, normal in enumerate(each if each.y > 0 else -each for each in shape.axes):
            u, v = (shape.axes[other] * (2 * shape.half[other]) for other in range(3) if other != axis)
            corner = shape.center + normal * shape.half[axis] - (u + v) / 2
            faces.append(_Face(corner, u, v, normal, False, Aabb.of(corner, corner + u, corner + v, corner + u + v)))
    return [face for face in faces if face.normal.y >= _LEAST_RISE and face.u.cross(face.v).y]
