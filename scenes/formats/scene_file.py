"""Scene files: TOML in, `Scene` out, and back."""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, defstruct

from hitbench.collision import Shape, Vec3
from hitbench.collision.response import METHODS, Solid
from hitbench.collision.vec import ZERO

from ..model.errors import InputError, unknown
from ..model.limits import LEAST_FPS, MOST_BOUNCES, MOST_FPS
from ..model.scene import Scene
from .files import Length, convert, naming, toml_value
from .shape_forms import KINDS, ShapeKeys, Vector, read_shape, spell_shape

FORMAT = 2

_SOLIDS = [kind for kind in KINDS if kind != "point"]
_MOTION = {"position", "velocity", "acceleration", "drive", "bounce", "max_slope", "one_way"}
_KEYS_OF_FORMAT_1 = {
    "body": {"shape", "size", "radius", "height"},
    "box": {"center", "size", "min", "max", "rotation", "axes"},
    "sphere": {"center", "radius"},
    "triangle": {"points"},
}


class _Body(ShapeKeys, kw_only=True):
    shape: str = ""
    position: Vector = ZERO
    velocity: Vector = ZERO
    drive: Vector | None = None
    bounce: Annotated[float, Meta(ge=0, le=1)] = 0.0
    max_slope: Annotated[float, Meta(ge=0, le=90)] = 0.0
    jump: Length = 0.0
    jump_after: Length = 0.0


class _Solid(ShapeKeys, kw_only=True):
    velocity: Vector = ZERO
    acceleration: Vector = ZERO
    one_way: bool = False
    order: int = 0


class _Head(Struct, forbid_unknown_fields=True, kw_only=True):
    body: _Body
    fps: Annotated[float, Meta(ge=LEAST_FPS, le=MOST_FPS)] = 60.0
    method: str = "exact"
    max_bounces: Annotated[int, Meta(ge=0, le=MOST_BOUNCES)] = 64
    gravity: Vector = ZERO
    allow: str = ""
    format: int = FORMAT  # both are dealt with earlier, and are here to be suggested
    preset: str = ""


_File: Any = defstruct("_File", [(kind, list[_Solid], []) for kind in _SOLIDS], bases=(_Head,), kw_only=True)


class SceneFile(NamedTuple):
    scene: Scene
    method: str = "exact"
    fps: float = 60.0
    allow: str = ""


def parse_scene(table: dict[str, Any]) -> SceneFile:
    file: _Head = convert(table, _File)
    if file.method not in METHODS:
        raise unknown("method", file.method, METHODS)
    ranked = []
    for kind in (key for key in table if key in _SOLIDS):  # in the file's order
        for number, entry in enumerate(getattr(file, kind), 1):
            with naming(f"{kind} #{number}"):
                shape = read_shape(kind, entry.given())
            ranked.append((entry.order, Solid(shape, Vec3(*entry.velocity), Vec3(*entry.acceleration), entry.one_way)))
    solids = [solid for _, solid in sorted(ranked, key=itemgetter(0))]
    body = file.body
    with naming("body"):
        shape = _body_shape(body.shape.lower(), body.given())
    drive = None if body.drive is None else Vec3(*body.drive)
    position, velocity, gravity = Vec3(*body.position), Vec3(*body.velocity), Vec3(*file.gravity)
    scene = Scene(shape, position, solids, velocity, drive, gravity, body.bounce, body.max_slope, file.max_bounces)
    return SceneFile(replace(scene, jump=body.jump, jump_after=body.jump_after), file.method, file.fps, file.allow)


def _body_shape(kind: str, given: Mapping[str, Any]) -> Shape:
    telling = {"height": "capsule", "radius": "sphere", "points": "hull"}
    kind = kind or next((telling[key] for key in telling if key in given), "box")
    if kind not in KINDS:
        raise unknown("shape", kind, KINDS)
    shape = read_shape(kind, given)
    if 0 in given.get("size", ()) or ("height" in given and not given["radius"]):
        raise InputError('its size must be more than zero on every axis; for a body of no size, use shape = "point"')
    return shape


def _solid_shape(kind: str, given: Mapping[str, Any]) -> Shape:
    if kind not in _SOLIDS:
        raise unknown("solid", kind, _SOLIDS)
    return read_shape(kind, given)


def scene_table(file: SceneFile) -> dict[str, Any]:
    """The table that `parse_scene` reads back as the same scene, in the oldest format that can hold it."""
    scene = file.scene
    kind, keys = spell_shape(scene.shape, _body_shape)
    body = {"shape": kind, **keys, "position": scene.position}
    if body.get("center") == ZERO:
        del body["center"]
    body |= _unless_default(velocity=scene.velocity, bounce=scene.bounce, max_slope=scene.max_slope)
    body |= _unless_default(jump=scene.jump, jump_after=scene.jump_after)
    if scene.drive is not None:
        body["drive"] = scene.drive

    solids = []
    for solid in scene.as_solids:
        kind, keys = spell_shape(solid.shape, _solid_shape)
        motion = _unless_default(velocity=solid.velocity, acceleration=solid.acceleration, one_way=solid.one_way)
        solids.append((kind, keys | motion))
    # TOML keeps the tables of one kind together, and a flawed method's result depends on the order of the solids.
    runs = [kind for kind, _ in groupby(solids, itemgetter(0))]
    if len(runs) > len(set(runs)):
        solids = [(kind, keys | {"order": number}) for number, (kind, keys) in enumerate(solids, 1)]

    is_old = all(set(keys) - _MOTION <= _KEYS_OF_FORMAT_1.get(name, set()) for name, keys in [("body", body), *solids])
    table: dict[str, Any] = {"format": 1 if is_old else FORMAT, "fps": file.fps, "method": file.method}
    table |= {"max_bounces": scene.max_bounces} | _unless_default(gravity=scene.gravity, allow=file.allow)
    table["body"] = body
    for kind, keys in solids:
        table.setdefault(kind, []).append(keys)
    return dict(json.loads(json.dumps(table)))  # vectors become lists, as they are when a file is read


def scene_text(file: SceneFile) -> str:
    def section(header: str, table: dict[str, Any]) -> str:
        return header + "".join(f"{key} = {toml_value(value)}\n" for key, value in table.items())

    table = scene_table(file)
    body, solids = table.pop("body"), {kind: table.pop(kind) for kind in list(table) if kind in _SOLIDS}
    entries = (section(f"[[{kind}]]\n", entry) for kind, entries in solids.items() for entry in entries)
    return "\n".join([section("", table), section("[body]\n", body), *entries])


def _unless_default(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (ZERO, 0, "")}
