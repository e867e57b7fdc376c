"""From the named parts of a mesh, in whatever format, to a level."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hitbench.collision.shapes import Aabb
from hitbench.collision.vec import Vec3

from ..model.errors import InputError
from ..model.limits import check_count
from . import names
from .guards import check_coordinates
from .level import Coordinates, Layer, Level, LevelOptions, Skips
from .polygons import Floats, has_area

_IN_METERS = (5, 1000)
"""A level whose width is in this range is taken to be in meters."""
_UNITS_ACROSS = 50
"""Any other gets a unit that fits across it about this many times."""


@dataclass(frozen=True)
class Part:
    name: str
    triangles: Floats
    parents: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.parents, self.name)


def mesh_level(
    parts: Sequence[Part], markers: dict[str, Floats], skips: Skips, options: LevelOptions, usual_up: str
) -> Level:
    """`markers` are named points without triangles, of which one may be the spawn."""
    parts = [part for part in parts if len(part.triangles)]
    if not parts:
        raise InputError("it has no faces" + "".join(f", only {each.what}" for each in skips.listed()[:1]))
    check_count(sum(len(part.triangles) for part in parts), "triangles")
    up = options.up.lower()
    coordinates = Coordinates(usual_up if up == "auto" else up, options.scale)
    to_world = np.array(coordinates.axes).T * options.scale

    verdicts = _verdicts(parts, options.solid)
    taken = [part for part, (solid, _) in zip(parts, verdicts, strict=True) if solid]
    shown = np.concatenate([part.triangles for part in taken or parts])
    corners = shown.reshape(-1, 3) @ to_world + 0.0
    check_coordinates(corners)
    bounds = Aabb(corners.min(axis=0), corners.max(axis=0))

    triangles = corners.reshape(-1, 3, 3)[: None if taken else 0]
    one_way = np.array([any(names.says(names.ONE_WAY, name) for name in part.names) for part in taken], bool)
    kept = has_area(triangles)
    skips["triangles", "they have no area"] = int((~kept).sum())

    spawn = _spawn(parts, markers)
    if spawn is not None:
        check_coordinates(spawn := spawn @ to_world + 0.0)
    return Level(
        boxes=np.empty((0, 2, 3)),
        boxes_one_way=np.empty(0, bool),
        triangles=triangles[kept],
        triangles_one_way=one_way.repeat([len(part.triangles) for part in taken])[kept],
        others=[],
        unit=_unit(bounds),
        spawn=None if spawn is None else Vec3(*spawn.tolist()),
        bounds=bounds,
        layers=[Layer(part.name, len(part.triangles), *verdict) for part, verdict in zip(parts, verdicts, strict=True)],
        skipped=skips.listed(),
        coordinates=coordinates,
    )


def _verdicts(parts: Sequence[Part], option: str) -> list[tuple[bool, str]]:
    override = names.Override(option, (name for part in parts for name in part.names), "part")
    some_for_collision = any(map(_is_for_collision, parts))

    def by_convention(part: Part) -> tuple[bool, str]:
        if _is_for_collision(part):
            return True, "its name marks a collision mesh"
        if _is_spawn(part.name):
            return False, "it marks the spawn"
        if some_for_collision and not any(names.says(names.ONE_WAY, name) for name in part.names):
            return False, "other parts are marked as the collision mesh"
        return True, "meshes are solid by default"

    return [override.verdict(*part.names) or by_convention(part) for part in parts]


def _is_for_collision(part: Part) -> bool:
    return any(names.says(names.MESH_COLLISION, name) for name in part.names)


def _is_spawn(name: str) -> bool:
    """A part with faces needs the whole name for it, since a "spawn room" is there to be walked."""
    return names.spawn_rank(name) > 1 and not names.SPAWN.sub("", names.spelled_out(name)).strip()


def _spawn(parts: Sequence[Part], markers: dict[str, Floats]) -> Floats | None:
    places = {
        part.name: (part.triangles.min(axis=(0, 1)) + part.triangles.max(axis=(0, 1))) / 2
        for part in parts
        if _is_spawn(part.name)
    } | markers
    best = max(places, key=names.spawn_rank, default="")
    return places[best] if names.spawn_rank(best) else None


def _unit(bounds: Aabb) -> float:
    width = 2 * bounds.half.largest()
    if width == 0 or _IN_METERS[0] <= width <= _IN_METERS[1]:
        return 1.0
    return 2.0 ** round(math.log2(width) - math.log2(_UNITS_ACROSS))
