"""From the named parts of a mesh, in whatever format, to a level."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hitbench.collision.shapes import Aabb
from hitbench.collision.vec import Vec3

from ..model.errors import InputError
from ..model.limits import check_count
from . import names
from .choosing import Choices
from .colliders import Exact, Form
from .guards import check_coordinates
from .level import Coordinates, Layer, Level, LevelOptions, Skips
from .polygons import Floats, has_area

_IN_METERS = (5, 1000)
"""Where the format has no unit, a level whose width is in this range is taken to be in meters."""
_UNITS_ACROSS = 50
"""Any other gets a unit that fits across it about this many times."""
_LEAST_METERS = 1
"""A level that is less wide than this has no room for a body, so it was probably exported in another unit."""


class Collider(NamedTuple):
    form: Form
    transform: Floats


@dataclass(frozen=True)
class Part:
    name: str
    triangles: Floats
    parents: tuple[str, ...] = ()
    why_not_solid: str = ""
    """If the file says that it is not."""
    collider: Collider | None = None
    """If the file says that it is one. Its triangles stand in for it where the library has no such shape."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.parents, self.name)


def mesh_level(
    parts: Sequence[Part], markers: dict[str, Floats], skips: Skips, options: LevelOptions, usual_up: str,
    is_in_meters: bool = False,
) -> Level:  # fmt: skip
    """`markers` are named points without triangles, of which one may be the spawn."""
    parts = [part for part in parts if len(part.triangles)]
    if not parts:
        raise InputError("it has no faces" + "".join(f", only {each.what}" for each in skips.listed()[:1]))
    check_count(sum(len(part.triangles) for part in parts), "triangles")
    up = options.up.lower()
    coordinates = Coordinates(usual_up if up == "auto" else up, options.scale)
    to_world = np.array(coordinates.axes).T * options.scale

    choices = Choices(options, (name for part in parts for name in part.names), "part")
    verdicts = _verdicts(parts, choices)
    taken = [part for part, (solid, _) in zip(parts, verdicts, strict=True) if solid]
    corners = np.concatenate([part.triangles for part in taken or parts]).reshape(-1, 3) @ to_world + 0.0
    check_coordinates(corners)
    bounds = Aabb(corners.min(axis=0), corners.max(axis=0))

    one_way = np.array([_is_one_way(part, choices) for part in taken], bool)
    shapes = [_exact(part, to_world, passable) for part, passable in zip(taken, one_way, strict=True)]
    is_box = np.array([isinstance(shape, Aabb) for shape in shapes], bool)
    others = [shape for shape in shapes if shape and not isinstance(shape, Aabb)]
    for shape in others:
        bounds = bounds.joined(shape.bounds)

    counts = [len(part.triangles) for part in taken]
    triangles = corners.reshape(-1, 3, 3)[: None if taken else 0]
    is_needed = np.array([shape is None for shape in shapes], bool).repeat(counts)
    kept = is_needed & has_area(triangles)
    skips["triangles", "they have no area"] = int(is_needed.sum() - kept.sum())

    spawn = _spawn(parts, markers)
    if spawn is not None:
        check_coordinates(spawn := spawn @ to_world + 0.0)
    width = 2 * bounds.half.largest()
    too_small = f"it is only {width:.3g} meters across, less than a body. If that is not its real size, give --scale"
    return Level(
        boxes=np.array([(shape.min, shape.max) for shape in shapes if isinstance(shape, Aabb)]).reshape(-1, 2, 3),
        boxes_one_way=one_way[is_box],
        triangles=triangles[kept],
        triangles_one_way=one_way.repeat(counts)[kept],
        others=others,
        unit=1.0 if is_in_meters else _unit(width),
        spawn=None if spawn is None else Vec3(*spawn.tolist()),
        bounds=bounds,
        layers=[Layer(part.name, len(part.triangles), *verdict) for part, verdict in zip(parts, verdicts, strict=True)],
        skipped=skips.listed(),
        coordinates=coordinates,
        warnings=[too_small] if is_in_meters and width < _LEAST_METERS else [],
    )


def _verdicts(parts: Sequence[Part], choices: Choices) -> list[tuple[bool, str]]:
    some_for_collision = any(map(_is_for_collision, parts))
    # A one-way body's mesh is only its picture, if the body has a collider.
    with_collider = {part.parents for part in parts if part.collider}

    def by_convention(part: Part) -> tuple[bool, str]:
        if part.why_not_solid:
            return False, part.why_not_solid
        if _is_for_collision(part):
            return True, "it is a collider" if part.collider else "its name marks a collision mesh"
        if _is_spawn(part.name):
            return False, "it marks the spawn"
        if some_for_collision and (part.parents in with_collider or not _is_named_one_way(part)):
            return False, "other parts are marked as the collision mesh"
        return True, "meshes are solid by default"

    return [choices.solid(part.names) or by_convention(part) for part in parts]


def _is_for_collision(part: Part) -> bool:
    is_named_so = any(names.says(names.MESH_COLLISION, name) for name in part.names)
    return not part.why_not_solid and (part.collider is not None or is_named_so)


def _is_named_one_way(part: Part) -> bool:
    return any(names.says(names.ONE_WAY, name) for name in part.names)


def _is_one_way(part: Part, choices: Choices) -> bool:
    return _is_named_one_way(part) if (asked := choices.one_way(part.names)) is None else asked


def _exact(part: Part, to_world: Floats, one_way: bool) -> Exact | None:
    """Of a level's solids, only upright boxes and triangles can be one-way."""
    shape = part.collider and part.collider.form.exact(to_world.T @ part.collider.transform[:3])
    return None if one_way and not isinstance(shape, Aabb) else shape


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


def _unit(width: float) -> float:
    if width == 0 or _IN_METERS[0] <= width <= _IN_METERS[1]:
        return 1.0
    return 2.0 ** round(math.log2(width) - math.log2(_UNITS_ACROSS))
