"""A glTF's colliders: OMI_physics_body and OMI_physics_shape, in each form that Godot 4 has exported."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct

from hitbench.collision.shapes import Hull

from ..formats.files import Length, naming
from ..model.errors import InputError, unknown
from . import names
from .colliders import Box, Form, Round, Surface
from .gltf_file import Header, Index, Node, pick
from .guards import check_coordinates, fit
from .polygons import Floats

_BODY, _SHAPE, _OLDEST = "OMI_physics_body", "OMI_physics_shape", "OMI_collider"
_TYPES = ("box", "sphere", "capsule", "cylinder", "convex", "hull", "trimesh")
_TRIGGER = "it is a trigger"


class _Sizes(Struct, rename="camel"):
    size: tuple[Length, Length, Length] = (1, 1, 1)
    radius: Length | None = None
    radius_bottom: Length = 0.5
    radius_top: Length = 0.5
    height: Length | None = None
    mesh: Index | None = None


class _Use(Struct):
    shape: int = -1


class _Motion(Struct):
    type: str = ""


class _Body(Struct):
    collider: _Use | None = None
    trigger: _Use | None = None
    motion: _Motion | None = None
    type: str = ""
    """Where the older forms have the motion's type."""


class _Lists(Struct):
    shapes: list[dict[str, Any]] = []
    colliders: list[dict[str, Any]] = []


class _OldUse(Struct):
    shape: Index | None = None
    collider: Index | None = None


class Physics:
    def __init__(self, header: Header, triangles_of: Callable[[int], Floats]) -> None:
        lists = fit(header.extensions.get(_SHAPE) or header.extensions.get(_OLDEST) or {}, _Lists)
        self._listed, self._triangles_of = lists.shapes or lists.colliders, triangles_of
        self._shape = cache(self._read_shape)

    def shapes(self, node: Node) -> list[tuple[Form, str]]:
        """Each shape of the node, and why it is not solid, if it says so itself."""
        body = _body(node)
        old = fit(node.extensions.get(_SHAPE) or node.extensions.get(_OLDEST) or {}, _OldUse)
        uses = [(use.shape, why) for use, why in ((body.collider, ""), (body.trigger, _TRIGGER)) if use]
        uses += [(index, "") for index in (old.shape, old.collider) if index is not None]
        return [
            (self._shape(index), _TRIGGER if self._listed[index].get("isTrigger") else why)
            for index, why in uses
            if index >= 0
        ]

    def _read_shape(self, index: int) -> Form:
        table = pick(self._listed, index, "shape")
        with naming(f"shape {index}"):
            if (kind := str(table.get("type"))) not in _TYPES:
                raise unknown("type", kind, _TYPES)
            sizes = fit(table.get(kind, table), _Sizes)
            bottom, top = (sizes.radius_bottom, sizes.radius_top) if sizes.radius is None else (sizes.radius,) * 2
            if kind == "box":
                return Box(sizes.size)
            if kind == "sphere":
                return Round(0, bottom, top, is_capped=True)
            if kind == "cylinder":
                return Round(2 if sizes.height is None else sizes.height, bottom, top, is_capped=False)
            if kind == "capsule":
                return Round(_between_centers(sizes), bottom, top, is_capped=True)
            if sizes.mesh is None:
                raise InputError(f"it is a {kind} with no mesh")
            triangles = self._triangles_of(sizes.mesh)
            return Surface(triangles if kind == "trimesh" else _hull(triangles))


def why_not_solid(lineage: Sequence[Node]) -> str:
    """Why the body that a node belongs to is no part of the level, or "". The node comes last, after its parents."""
    is_collider = _body(lineage[-1]).collider is not None
    for node in reversed(lineage):
        body = _body(node)
        motion = body.motion.type if body.motion else body.type
        if motion in ("dynamic", "rigid", "vehicle"):
            return "it is a dynamic body"
        if motion == "character" or (motion == "kinematic" and names.says(names.CHARACTER, node.name)):
            return "it is a character"
        if motion == "trigger" or (body.trigger and not (motion or body.collider) and not is_collider):
            return _TRIGGER
        if motion or (body.collider and body.collider.shape < 0):
            break
    return ""


def _body(node: Node) -> _Body:
    return fit(node.extensions.get(_BODY, {}), _Body)


def _between_centers(capsule: _Sizes) -> float:
    """With one `radius`, as Godot writes it, the height is from tip to tip. With two, it leaves the ends out."""
    if capsule.radius is None:
        return 1 if capsule.height is None else capsule.height
    return max(0, (2 if capsule.height is None else capsule.height) - 2 * capsule.radius)


def _hull(triangles: Floats) -> Floats:
    """The mesh of a convex shape only gives its points."""
    check_coordinates(triangles)
    try:
        hull = Hull(np.unique(triangles.reshape(-1, 3), axis=0).tolist())
    except ValueError:  # they are all on one line
        return triangles
    return np.array([[hull.anchor + corner for corner in facet.corners] for facet in hull.mesh.facets])
