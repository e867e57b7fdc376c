"""Scene files: TOML in, `Scene` out, and back."""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from hitbench.collision import Aabb, Capsule, Obb, Shape, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.response import METHODS, Solid
from hitbench.collision.vec import ZERO

from ..model.errors import InputError, unknown
from ..model.limits import LEAST_FPS, MOST_BOUNCES, MOST_FPS
from ..model.scene import Scene
from .files import Coordinate, Length, convert, naming

FORMAT = 1

_Vector = tuple[Coordinate, Coordinate, Coordinate]
_Size = tuple[Length, Length, Length]
_SOLIDS = ("box", "sphere", "triangle")


class _Table(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class _Body(_Table, kw_only=True):
    shape: str = ""
    size: _Size | None = None
    radius: Length | None = None
    height: Length | None = None
    position: _Vector = ZERO
    velocity: _Vector = ZERO
    drive: _Vector | None = None
    bounce: Annotated[float, Meta(ge=0, le=1)] = 0.0
    max_slope: Annotated[float, Meta(ge=0, le=90)] = 0.0


class _Solid(_Table, kw_only=True):
    velocity: _Vector = ZERO
    acceleration: _Vector = ZERO
    one_way: bool = False


class _Box(_Solid, kw_only=True):
    center: _Vector | None = None
    size: _Size | None = None
    min: _Vector | None = None
    max: _Vector | None = None
    rotation: _Vector | None = None
    axes: tuple[_Vector, _Vector, _Vector] | None = None


class _Sphere(_Solid, kw_only=True):
    center: _Vector = ZERO
    radius: Length


class _Triangle(_Solid, kw_only=True):
    points: tuple[_Vector, _Vector, _Vector]


class _File(_Table, kw_only=True):
    body: _Body
    fps: Annotated[float, Meta(ge=LEAST_FPS, le=MOST_FPS)] = 60.0
    method: str = "exact"
    max_bounces: Annotated[int, Meta(ge=0, le=MOST_BOUNCES)] = 64
    gravity: _Vector = ZERO
    allow: str = ""
    box: list[_Box] = []
    sphere: list[_Sphere] = []
    triangle: list[_Triangle] = []
    format: int = FORMAT  # both are dealt with earlier, and are here to be suggested
    preset: str = ""


class SceneFile(NamedTuple):
    scene: Scene
    method: str = "exact"
    fps: float = 60.0
    allow: str = ""


def parse_scene(table: dict[str, Any]) -> SceneFile:
    file = convert(table, _File)
    if file.method not in METHODS:
        raise unknown("method", file.method, METHODS)
    solids = []
    for kind in (key for key in table if key in _SOLIDS):  # in the file's order
        for number, entry in enumerate(getattr(file, kind), 1):
            with naming(f"{kind} #{number}"):
                solids.append(
                    Solid(_solid_shape(entry), Vec3(*entry.velocity), Vec3(*entry.acceleration), entry.one_way)
                )
    body = file.body
    with naming("body"):
        shape = _body_shape(body)
    drive = None if body.drive is None else Vec3(*body.drive)
    position, velocity, gravity = Vec3(*body.position), Vec3(*body.velocity), Vec3(*file.gravity)
    scene = Scene(shape, position, solids, velocity, drive, gravity, body.bounce, body.max_slope, file.max_bounces)
    return SceneFile(scene, file.method, file.fps, file.allow)


def _body_shape(body: _Body) -> Shape:
    given = {name for name in ("size", "radius", "height") if getattr(body, name) is not None}
    needs = {"box": {"size"}, "sphere": {"radius"}, "capsule": {"radius", "height"}, "point": set[str]()}
    kind = body.shape.lower() or ("capsule" if "height" in given else "sphere" if "radius" in given else "box")
    if kind not in needs:
        raise unknown("shape", body.shape, needs)
    if missing := needs[kind] - given:
        raise InputError(f"a {kind} needs a {missing.pop()}")
    if extra := given - needs[kind]:
        raise InputError(f"a {kind} has no {min(extra)}")
    if body.size is not None and min(body.size) == 0:
        raise InputError('size must be more than zero on every axis; for a body of no size, use shape = "point"')
    if body.radius is not None and body.height is not None:
        if not 0 < 2 * body.radius <= body.height:
            raise InputError("a capsule needs a radius, and a height from tip to tip of at least twice that")
        return Capsule.upright(ZERO, body.radius, body.height)
    return Sphere(ZERO, body.radius or 0.0) if body.size is None else Aabb.around(ZERO, body.size)


def _solid_shape(entry: _Solid) -> Shape:
    try:
        if isinstance(entry, _Box):
            return _box(entry)
        if isinstance(entry, _Sphere):
            return Sphere(entry.center, entry.radius)
        assert isinstance(entry, _Triangle)
        return Triangle(*entry.points)
    except ValueError as error:
        raise InputError(str(error)) from None


def _box(box: _Box) -> Shape:
    if box.min and box.max and not (box.center or box.size or box.rotation or box.axes):
        return Aabb(box.min, box.max)
    if box.size is None or box.min or box.max:
        raise InputError("a box needs a size and a center, or else only min and max")
    if box.rotation and box.axes:
        raise InputError("give rotation or axes, not both")
    center = box.center or ZERO
    turned = Obb(center, Vec3(*box.size) / 2, box.axes or turned_axes(box.rotation or ZERO))
    square = all(axis.largest() == 1 and sorted(map(abs, axis))[1] == 0 for axis in turned.axes)
    return turned.bounds if square else turned


def scene_table(file: SceneFile) -> dict[str, Any]:
    """The table that `parse_scene` reads back to the same numbers, bit for bit."""
    scene = file.scene
    body: dict[str, Any] = {"shape": scene.body_kind}
    if scene.body_kind == "box":
        body["size"] = list(scene.shape.bounds.half * 2)
    elif isinstance(scene.shape, Sphere) and scene.shape.radius:
        body["radius"] = scene.shape.radius
    elif isinstance(scene.shape, Capsule):
        body |= {"radius": scene.shape.radius, "height": 2 * scene.shape.bounds.max.y}
    body["position"] = list(scene.position)
    body |= _unless_default(velocity=scene.velocity, bounce=scene.bounce, max_slope=scene.max_slope)
    if scene.drive is not None:
        body["drive"] = list(scene.drive)

    table: dict[str, Any] = {"format": FORMAT, "fps": file.fps, "method": file.method, "max_bounces": scene.max_bounces}
    table |= _unless_default(gravity=scene.gravity, allow=file.allow) | {"body": body}
    for solid in scene.as_solids:
        kind, entry = _shape_table(solid.shape)
        table.setdefault(kind, []).append(
            entry | _unless_default(velocity=solid.velocity, acceleration=solid.acceleration, one_way=solid.one_way)
        )
    return table


def scene_text(file: SceneFile) -> str:
    import tomli_w

    def inline(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(inline, value))}]"
        whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        return tomli_w.dumps({"v": int(value) if whole else value}).removeprefix("v = ").strip()

    def section(header: str, table: dict[str, Any]) -> str:
        return header + "".join(f"{key} = {inline(value)}\n" for key, value in table.items())

    # tomli-w alone would put each number of a vector on a line of its own.
    table = scene_table(file)
    body, solids = table.pop("body"), {kind: table.pop(kind) for kind in list(table) if kind in _SOLIDS}
    entries = (section(f"[[{kind}]]\n", entry) for kind, entries in solids.items() for entry in entries)
    return "\n".join([section("", table), section("[body]\n", body), *entries])


def _shape_table(shape: Shape) -> tuple[str, dict[str, Any]]:
    if isinstance(shape, Aabb):
        center, size = (Vec3(*(round(value, 9) for value in vector)) for vector in (shape.center, shape.half * 2))
        if Aabb.around(center, size) == shape:
            return "box", {"center": list(center), "size": list(size)}
        return "box", {"min": list(shape.min), "max": list(shape.max)}
    if isinstance(shape, Obb):
        return "box", {
            "center": list(shape.center),
            "size": list(shape.half * 2),
            "axes": [list(a) for a in shape.axes],
        }
    if isinstance(shape, Sphere):
        return "sphere", {"center": list(shape.center), "radius": shape.radius}
    if isinstance(shape, Capsule):
        raise InputError("a scene file cannot hold a capsule as a solid")
    points = [*shape.points, shape.points[-1]][:3]
    return "triangle", {"points": [list(point) for point in points]}


def _unless_default(**values: Any) -> dict[str, Any]:
    return {name: list(v) if isinstance(v, Vec3) else v for name, v in values.items() if v not in (ZERO, 0, "")}
