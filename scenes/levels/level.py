"""A level as the readers hand it over: solids in world coordinates, and an account of what was taken."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hitbench.collision.shapes import Aabb, Capsule, Obb, Sphere
from hitbench.collision.vec import Vec3

from ..model.errors import InputError, unknown

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# Where the world's x, y and z point in a mesh whose own axis of that name is up. Each is a turn, never a mirror.
_WORLD_AXES = {
    "x": ((0, -1, 0), (1, 0, 0), (0, 0, 1)),
    "y": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "z": ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "-x": ((0, 1, 0), (-1, 0, 0), (0, 0, 1)),
    "-y": ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
    "-z": ((1, 0, 0), (0, 0, -1), (0, 1, 0)),
}


@dataclass(frozen=True)
class LevelOptions:
    solid: str = ""
    """The solid layers, objects or cell values, between commas: names, wildcards or ranges. A leading - excludes."""
    up: str = "auto"
    """The axis of a mesh that points up."""
    scale: float = 1.0
    """World units for each of the level's own."""
    one_way: str = ""
    """What is one-way, beside what the level marks so. It is written like `solid`."""
    map: str = ""
    """In a file with several levels, the name of the one to read."""

    def __post_init__(self) -> None:
        if self.up.lower() not in ("auto", *_WORLD_AXES):
            raise unknown("up axis", self.up, ["auto", *_WORLD_AXES])
        if not 0 < self.scale < math.inf:
            raise InputError(f"scale must be a number above 0, not {self.scale}")


@dataclass(frozen=True)
class Layer:
    """A layer of a map, a named part of a mesh, or the cells of a grid that hold one value."""

    name: str
    items: int
    """Tiles, objects, triangles or cells as stored, solid or not."""
    solid: bool
    reason: str
    only: tuple[str, ...] = ()
    """If names decide what is solid in it, the names of what is."""


@dataclass(frozen=True)
class Skipped:
    what: str
    count: int
    why: str


class Skips(Counter[tuple[str, str]]):
    """A reader's count of what it leaves out, by what and why."""

    def listed(self) -> list[Skipped]:
        return [Skipped(what, count, why) for (what, why), count in self.items() if count]


@dataclass(frozen=True)
class Coordinates:
    """How a level's own coordinates lie in the world. A flat level's y points down, so its `up` is -y."""

    up: str = "y"
    scale: float = 1.0
    flat: bool = False

    @property
    def axes(self) -> list[Vec3]:
        """The world's x, y and z, in the level's coordinates."""
        return [Vec3(float(x), float(y), float(z)) for x, y, z in _WORLD_AXES[self.up]]

    def to_level(self, point: Vec3) -> tuple[float, ...]:
        x, y, z = self.axes
        own = (x * point.x + y * point.y + z * point.z) / self.scale
        return tuple(value + 0.0 for value in own)[: 2 if self.flat else 3]  # adding 0 turns -0.0 into 0.0

    def from_level(self, position: Sequence[float]) -> Vec3:
        names = "x, y" if self.flat else "x, y, z"
        if len(position) != (2 if self.flat else 3):
            raise InputError(f"a position in this level is {names}, not {len(position)} numbers")
        own = Vec3(*(float(value) for value in (*position, 0)[:3]))
        return Vec3(*(axis.dot(own) * self.scale + 0.0 for axis in self.axes))


@dataclass(frozen=True, eq=False)
class Level:
    """Everything is in world coordinates. Tiles and triangles are arrays, since there may be millions."""

    boxes: NDArray[np.float64]
    """(N, 2, 3): low and high corners. Tiles are never merged, because their seams are what we test."""
    boxes_one_way: NDArray[np.bool_]
    triangles: NDArray[np.float64]
    """(M, 3, 3), none of them degenerate."""
    triangles_one_way: NDArray[np.bool_]
    others: Sequence[Obb | Sphere | Capsule]
    """Turned boxes, and round shapes."""
    unit: float
    """The size of a tile, or a length that suits a body walking the mesh."""
    spawn: Vec3 | None
    bounds: Aabb
    """Around the solids, or around the whole level if nothing in it is solid."""
    layers: list[Layer]
    skipped: list[Skipped]
    coordinates: Coordinates
    warnings: Sequence[str] = ()
    """Signs that it was not read as its game reads it."""

    @property
    def flat(self) -> bool:
        """A flat level lies in the x-y plane, and its solids reach one `unit` along z each way."""
        return self.coordinates.flat

    @property
    def solid_count(self) -> int:
        return len(self.boxes) + len(self.triangles) + len(self.others)

    def to_level(self, point: Vec3) -> tuple[float, ...]:
        """A world position in the level's own coordinates: two numbers for a flat level."""
        return self.coordinates.to_level(point)

    def from_level(self, position: Sequence[float]) -> Vec3:
        return self.coordinates.from_level(position)
