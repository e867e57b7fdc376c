"""Gives the shapes of a flat level their depth, and gathers them into a level."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hitbench.collision.shapes import Aabb, Obb, Sphere

from ..model.errors import InputError
from ..model.limits import check_count
from .guards import check_coordinates
from .level import Coordinates, Layer, Level, LevelOptions, Skips
from .outline import Outline
from .polygons import Floats, doubled_areas, has_area, triangulate

_MOST_OTHERS = 200_000
"""Each circle and turned rectangle is a Python object, so these cannot be as many as tiles."""
_NEARLY_ALL = 0.9
"""A level with this share of its cells solid has hardly room to move, so its floor was probably taken for walls."""
_MOST_SAMPLES = 512
"""Cells along each side that are looked at for that."""

Stamp = tuple[Outline, NDArray[np.intp]]
"""An outline, and the indices of the places where it stands."""


class FlatSolids:
    """Takes shapes in the level's own coordinates."""

    def __init__(self, tile_size: float, options: LevelOptions) -> None:
        if options.up.lower() != "auto":
            raise InputError("the up axis is an option for meshes. In a flat level, up is always the top of the map")
        self._coordinates = Coordinates("-y", options.scale, flat=True)
        self._depth = tile_size
        self._boxes = [(np.empty((0, 2, 3)), np.empty(0, bool))]
        self._triangles = [(np.empty((0, 3, 3)), np.empty(0, bool))]
        self._others: list[Obb | Sphere] = []
        self._counts: Counter[str] = Counter()
        self.skips = Skips()
        self.warnings: list[str] = []

    def add(self, stamps: Iterable[Stamp], places: Floats, offset: ArrayLike = (0, 0)) -> None:
        """Put outlines at (N, 2) places. The offset is added last, so that rounding opens no seam between tiles."""
        shift = np.append(np.asarray(offset, float), 0)
        boxes, one_way, order = [], [], []
        for outline, where in stamps:
            check_coordinates(outline.points)
            at = np.zeros((len(where), 3))
            at[:, :2] = places[where]
            if outline.is_empty:
                self.skips["shapes", "they have no size"] += len(where)
            elif outline.is_upright_box:
                self._count("solid tiles", len(where))
                (left, top), (right, bottom) = outline.points.min(axis=0), outline.points.max(axis=0)
                corners = np.array([(left, bottom, self._depth), (right, top, -self._depth)])
                boxes.append(self._to_world(at[:, None] + corners + shift))
                one_way.append(np.full(len(where), outline.one_way))
                order.append(where)
            elif not outline.one_way and (
                outline.is_circle or (outline.kind == "rectangle" and outline.has_right_angles)
            ):
                self._count("circles and turned rectangles", len(where), _MOST_OTHERS)
                centers = self._to_world(at + np.append(outline.center, 0) + shift)
                self._others += [self._other(outline, center) for center in centers.tolist()]
            else:
                prism = _prism(outline, self._depth)
                self._count("triangles", len(where) * len(prism))
                triangles = self._to_world(at[:, None, None] + prism + shift).reshape(-1, 3, 3)
                self._triangles.append((triangles, np.full(len(triangles), outline.one_way)))
        if boxes:
            # Flawed methods visit solids in order, so keep the order in which a game would: that of the file.
            ordered = np.concatenate(order).argsort(kind="stable")
            self._boxes.append((np.concatenate(boxes)[ordered], np.concatenate(one_way)[ordered]))

    def level(self, layers: list[Layer], spawn: Sequence[float] | None, rooms: ArrayLike) -> Level:
        """`rooms` has the left, top, right and bottom of the whole map, or of each of its pieces."""
        spans = np.reshape(rooms, (-1, 2, 2)).astype(float)
        whole = np.dstack([spans * (1, -1), np.tile([-self._depth, self._depth], (len(spans), 1))])
        whole = np.sort(whole, axis=1) * self._coordinates.scale + 0.0
        boxes, boxes_one_way = map(np.concatenate, zip(*self._boxes, strict=True))
        triangles, triangles_one_way = map(np.concatenate, zip(*self._triangles, strict=True))
        others = np.array([(shape.bounds.min, shape.bounds.max) for shape in self._others])
        corners = [each.reshape(-1, 3) for each in (boxes, triangles, others) if len(each)]
        if not corners:
            check_coordinates(whole)
            corners = [whole.reshape(-1, 3)]
        unit = self._depth * self._coordinates.scale
        if (share := _share_covered(whole, boxes, unit)) >= _NEARLY_ALL:
            self.warnings.append(
                f"{math.floor(100 * share)}% of its cells are solid, so a floor or a backdrop may have been taken for "
                "walls. Say what is solid with --solid"
            )
        if spawn is not None:
            self._to_world(np.array([*spawn, 0], float))
        return Level(
            boxes=boxes,
            boxes_one_way=boxes_one_way,
            triangles=triangles,
            triangles_one_way=triangles_one_way,
            others=self._others,
            unit=unit,
            spawn=None if spawn is None else self._coordinates.from_level(spawn),
            bounds=Aabb(np.min([c.min(axis=0) for c in corners], 0), np.max([c.max(axis=0) for c in corners], 0)),
            layers=layers,
            skipped=self.skips.listed(),
            coordinates=self._coordinates,
            warnings=self.warnings,
        )

    def _count(self, what: str, more: int, *limit: int) -> None:
        self._counts[what] += more
        check_count(self._counts[what], what, *limit)

    def _to_world(self, points: Floats) -> Floats:
        """Half a turn about x, in place. It checks the result."""
        points *= np.array([1, -1, -1]) * self._coordinates.scale
        points += 0.0
        check_coordinates(points)
        return points

    def _other(self, outline: Outline, center: list[float]) -> Obb | Sphere:
        across, down = outline.sides
        half = np.array([np.hypot(*across) / 2, np.hypot(*down) / 2, self._depth]) * self._coordinates.scale
        if outline.kind == "ellipse":
            return Sphere(center, float(half[0]))
        x, y = (across / np.hypot(*across)).tolist()
        return Obb(center, half, [(x, -y, 0), (y, x, 0), (0, 0, 1)])


def _share_covered(rooms: Floats, boxes: Floats, cell: float) -> float:
    """Of the cells in the rooms, the share whose centers are in some box."""
    low, high = rooms[:, 0, :2].min(axis=0), rooms[:, 1, :2].max(axis=0)
    counts = np.clip(np.rint((high - low) / cell), 1, _MOST_SAMPLES).astype(int)
    xs, ys = (low[axis] + (np.arange(counts[axis]) + 0.5) * (high - low)[axis] / counts[axis] for axis in (0, 1))

    def covered(by: Floats) -> NDArray[np.bool_]:
        """Each box leaves a sign at its four corners, and running sums fill it in."""
        columns, rows = xs.searchsorted(by[:, :, 0]), ys.searchsorted(by[:, :, 1])
        signs = np.zeros(counts + 1, int)
        for across, up in ((0, 0), (0, 1), (1, 0), (1, 1)):
            np.add.at(signs, (columns[:, across], rows[:, up]), 1 if across == up else -1)
        return signs.cumsum(axis=0).cumsum(axis=1) > 0

    inside = covered(rooms)
    return float((covered(boxes) & inside).sum() / max(1, inside.sum()))


def _prism(outline: Outline, depth: float) -> Floats:
    """The walls of an outline and, if it is closed, its two ends, all facing outward."""
    corners = outline.corners()
    ring = np.column_stack([corners, np.full(len(corners), depth)])
    ends = []
    if outline.kind != "polyline" and len(ring) > 2:
        end = triangulate(ring[None])[0]
        if doubled_areas(end)[:, 2].sum() < 0:
            ring, end = ring[::-1], end[:, ::-1]
        ends = [end, end[:, ::-1] * (1, 1, -1)]
        ring = np.vstack([ring, ring[:1]])
    near, far = ring, ring * (1, 1, -1)
    walls = [np.stack([far[:-1], far[1:], near[1:]], axis=1), np.stack([far[:-1], near[1:], near[:-1]], axis=1)]
    triangles = np.concatenate(walls + ends)
    return triangles[has_area(triangles)]  # repeated corners, and corners in line, add nothing to the shape
