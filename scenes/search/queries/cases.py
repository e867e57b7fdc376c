"""What a query is asked about. A case is one or two records, whose fields in order are the function's arguments."""

import dataclasses
import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hitbench.collision import Hull, Shape, Vec3
from hitbench.collision.vec import ZERO

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Ray:
    origin: Vec3
    direction: Vec3

    def __post_init__(self) -> None:
        if self.direction == ZERO:
            raise ValueError("a ray needs a direction")


@dataclass(frozen=True)
class Cloud:
    """Points that stand for their convex hull."""

    points: tuple[Vec3, ...]

    def __post_init__(self) -> None:
        if self.shape.face_toward(self.shape.center)[0] > -1e-3:
            raise ValueError("a hull needs a volume")

    @cached_property
    def shape(self) -> Hull:
        return Hull(self.points)


@dataclass(frozen=True)
class Polygon:
    points: tuple[tuple[float, float], ...]

    def __post_init__(self) -> None:
        corners = [Vec3(x, y, 0.0) for x, y in self.points]
        turns = [(b - a).cross(c - b).z for a, b, c in itertools.combinations(corners, 3)]
        if not turns or not (min(turns) > 1e-3 or max(turns) < -1e-3):
            raise ValueError("a polygon must turn the same way at every corner")

    @cached_property
    def shape(self) -> Hull:
        """A prism so long that the shortest way out of another is never along it."""
        return Hull((x, y, z) for x, y in self.points for z in (-3, 3))


@dataclass(frozen=True)
class Points:
    points: tuple[Vec3, ...]
    radius: float

    def __post_init__(self) -> None:
        if self.radius <= 0 or len(self.points) < 2:
            raise ValueError("there must be two points, and a radius")


@dataclass(frozen=True)
class Boxes:
    mins: tuple[Vec3, ...]
    maxs: tuple[Vec3, ...]

    def __post_init__(self) -> None:
        if len(self.mins) < 2 or any(min(high - low) <= 0 for low, high in zip(self.mins, self.maxs, strict=True)):
            raise ValueError("there must be two boxes, and none may be flat")


def shape_of(part: Shape | Cloud | Polygon) -> Shape:
    return part.shape if isinstance(part, Cloud | Polygon) else part


def fields_of(part: Any) -> dict[str, Any]:
    return {field.name: getattr(part, field.name) for field in dataclasses.fields(part)}


def lists_of(part: Any) -> dict[str, tuple[Any, ...]]:
    """The fields that hold any number of things."""
    return {name: value for name, value in fields_of(part).items() if name in ("points", "mins", "maxs")}


def arguments_of(case: Case) -> list[Any]:
    return [
        list(value) if name in lists_of(part) else value for part in case for name, value in fields_of(part).items()
    ]
