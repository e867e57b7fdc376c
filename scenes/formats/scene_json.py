"""Worlds and bodies in JSON, with a scene file's keys: what a program is told, and what a trace holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct

from hitbench.collision import Aabb, Capsule, Hull, Obb, Shape, Sphere, Triangle, Vec3
from hitbench.collision.response import Body, Solid, World
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import ZERO

from ..model.errors import InputError
from ..model.limits import check_count
from ..model.scene import ManySolids
from .files import convert, naming
from .scene_file import parse_scene
from .shape_forms import KINDS, ShapeKeys, Vector, read_shape, spell_shape

Table = dict[str, Any]
_Index = Annotated[int, Meta(ge=0)]
_CENTERED = ("box", "sphere", "capsule")  # the others are lists of points, which `moved` measures from the origin


class _Solid(ShapeKeys, kw_only=True):
    velocity: Vector = ZERO
    acceleration: Vector = ZERO
    one_way: bool = False


class _Mesh(Struct, forbid_unknown_fields=True):
    vertices: list[Vector]
    faces: list[tuple[_Index, _Index, _Index]]
    velocity: Vector = ZERO
    acceleration: Vector = ZERO
    one_way: bool = False


class Moved(Struct):
    """Where a solid is as a frame begins, and its velocity from then on."""

    kind: str
    index: _Index
    center: Vector
    velocity: Vector = ZERO


_LISTS: list[Any] = [(kind, list[_Solid], []) for kind in KINDS if kind != "point"]
_World: Any = defstruct("_World", [*_LISTS, ("mesh", list[_Mesh], [])], forbid_unknown_fields=True)


class ReadWorld:
    def __init__(self, table: Any) -> None:
        lists, solids = convert(table, _World), list[Solid]()
        self._entries: dict[tuple[str, int], range] = {}
        for kind in table:  # in the order given
            for index, entry in enumerate(getattr(lists, kind)):
                check_count(len(solids) + (len(entry.faces) if kind == "mesh" else 1), "solids")
                with naming(f"{kind} #{index + 1}"):
                    shapes = _triangles(entry) if kind == "mesh" else [read_shape(kind, _one_spelling(entry.given()))]
                self._entries[kind, index] = range(len(solids), len(solids) + len(shapes))
                motion = Vec3(*entry.velocity), Vec3(*entry.acceleration)
                solids += (Solid(shape, *motion, entry.one_way) for shape in shapes)
        self.world = World(solids)

    def solids_of(self, moved: Iterable[Moved]) -> dict[int, Solid]:
        """By their numbers in the world."""
        solids = {}
        for each in moved:
            if (each.kind, each.index) not in self._entries:
                raise InputError(f"moved: the world has no {each.kind:.40} with the index {each.index}. The first is 0")
            for number in self._entries[each.kind, each.index]:
                first = self.world.first[number]
                offset = Vec3(*each.center) - (first.shape.center if each.kind in _CENTERED else ZERO)
                solids[number] = Solid(first.shape.moved(offset), Vec3(*each.velocity), one_way=first.one_way)
        return solids


def _triangles(mesh: _Mesh) -> list[Shape]:
    if (last := max(map(max, mesh.faces), default=-1)) >= len(mesh.vertices):
        raise InputError(f"a face has vertex {last}, but there are only {len(mesh.vertices)}. The first is 0")
    return [Triangle(*(mesh.vertices[corner] for corner in face)) for face in mesh.faces]


def _one_spelling(keys: Table) -> Table:
    """A capsule is written both ways, so that a program may take the one that suits its engine."""
    return {key: value for key, value in keys.items() if key not in ("center", "height") or "start" not in keys}


def read_body(table: Any) -> Body:
    scene = parse_scene({"body": table}).scene
    return scene.body(scene.position, scene.velocity)


def body_table(body: Body) -> Table:
    shape = body.at(ZERO)
    kind, keys = _spelled(shape)
    if kind in _CENTERED and shape.center.largest() <= SLOP * max(body.size, body.position.largest()):
        # The shape has been to its position and back, which costs the last digits.
        keys = {key: _tidy(value) for key, value in keys.items() if key != "center"}
    if "height" in keys:
        del keys["start"], keys["end"]
    motion = {"position": body.position, "velocity": body.velocity, "bounce": body.bounce, "max_slope": body.max_slope}
    return {"shape": "point", **motion} if shape.kind == "point" else {"shape": kind, **keys, **motion}


def _tidy(value: Any) -> Any:
    return float(f"{value:.10g}") if isinstance(value, float | int) else [_tidy(part) for part in value]


def _spelled(shape: Shape) -> tuple[str, Table]:
    match shape:
        case Aabb():
            return "box", {"center": shape.center, "size": shape.half * 2}
        case Obb():  # right-handed, so that they are a rotation, and with the one nearest to z last
            i, j, k = sorted(range(3), key=lambda axis: abs(shape.axes[axis].z))
            x, y, size = shape.axes[i], shape.axes[j], [2 * shape.half[axis] for axis in (i, j, k)]
            return "box", {"center": shape.center, "size": size, "axes": [x, y, x.cross(y)]}
        case Sphere():
            return "sphere", {"center": shape.center, "radius": shape.radius}
        case Capsule(start=start, end=end):
            upright = {"height": 2 * shape.bounds.half.y} if (start.x, start.z) == (end.x, end.z) else {}
            return "capsule", {"center": shape.center, "radius": shape.radius, **upright, "start": start, "end": end}
    return spell_shape(shape, read_shape)


class WrittenWorld:
    """A world as it has been told once. From then on, only its moving solids need telling."""

    def __init__(self, world: World, before: WrittenWorld | None = None, kinds: Collection[str] | None = None) -> None:
        """What moved in the world `before` may move again. A solid that is not of the `kinds` is made a mesh."""
        self._kinds = kinds
        self._first = world.first
        self._moving: dict[int, tuple[str, int, Shape]] = {}
        self.table: Table = defaultdict(list)
        if isinstance(world.first, ManySolids):
            self._add_level(world.first)
        else:
            resting = before._moving if before and len(before._first) == world.count else ()
            self._add_solids(world.solids, resting)

    @property
    def moves(self) -> bool:
        return bool(self._moving)

    def moved(self, world: World, dt: float) -> list[Table] | None:
        """The moving solids in a frame of that world. None if it differs from this one in more than that."""
        is_same = world.first is self._first and world.moving.keys() <= self._moving.keys()
        if not (is_same or self._has_the_solids_of(world)):
            return None
        entries = []
        for number, (kind, index, shape) in self._moving.items():
            solid = world.moving.get(number) or world.first[number]
            center = solid.shape.center - (ZERO if kind in _CENTERED else shape.center)
            entries.append({"kind": kind, "index": index, "center": center, "velocity": solid.motion.offset(dt) / dt})
        return entries

    def _has_the_solids_of(self, world: World) -> bool:
        """Some presets make a new world for each frame."""

        def is_same(number: int, old: Solid, new: Solid) -> bool:
            if number not in self._moving:
                return old == new
            sizes = old.shape.bounds.half, new.shape.bounds.half
            is_as_large = (sizes[0] - sizes[1]).largest() <= SLOP * new.shape.bounds.largest()
            return is_as_large and type(old.shape) is type(new.shape) and old.one_way == new.one_way

        if world.count != len(self._first) or isinstance(world.first, ManySolids):
            return False
        return all(map(is_same, range(world.count), self._first, world.solids))

    def _add_solids(self, solids: Sequence[Solid], resting: Collection[int]) -> None:
        still: dict[bool, list[Sequence[Vec3]]] = {False: [], True: []}
        for number, solid in enumerate(solids):
            shape, moves = solid.shape, solid.moves or number in resting
            if isinstance(shape, Triangle) and not moves:
                still[solid.one_way].append(shape.points)
                continue
            kind, keys = self._spelled(shape)
            if moves:
                self._moving[number] = kind, len(self.table[kind]), shape
            self._add(kind, keys | ({"velocity": solid.velocity} if moves else {}), solid.one_way)
        for one_way, triangles in still.items():
            if triangles:
                self._add("mesh", mesh_of(triangles), one_way)

    def _add_level(self, level: ManySolids) -> None:
        arrays = level.scenery
        for corners, one_way in zip(arrays.boxes.tolist(), arrays.boxes_one_way, strict=True):
            self._add(*self._spelled(Aabb(*corners)), one_way)
        for one_way in (False, True):
            if triangles := arrays.triangles[arrays.triangles_one_way == one_way].tolist():
                self._add("mesh", mesh_of(triangles), one_way)
        for number in range(len(arrays.boxes) + len(arrays.triangles), len(level)):
            self._add(*self._spelled(level[number].shape), level[number].one_way)

    def _spelled(self, shape: Shape) -> tuple[str, Table]:
        if isinstance(shape, Triangle):
            return "mesh", mesh_of([shape.points])
        kinds, kind = self._kinds or (), "turned-box" if isinstance(shape, Obb) else shape.kind
        if kind not in kinds and "mesh" in kinds and isinstance(shape, Aabb | Obb | Hull):
            hull = shape if isinstance(shape, Hull) else Hull({corner: 0 for edge in shape.edges() for corner in edge})
            return "mesh", mesh_of(triangle.points for triangle in hull.triangles())
        return _spelled(shape)

    def _add(self, kind: str, keys: Table, one_way: bool) -> None:
        self.table[kind].append(keys | {"one_way": True} if one_way else keys)


def mesh_of(triangles: Iterable[Sequence[Sequence[float]]]) -> Table:
    """Triangles that meet share their vertices, by which an engine knows which edges are inner ones."""
    numbers: dict[tuple[float, ...], int] = {}
    faces = [[numbers.setdefault(tuple(corner), len(numbers)) for corner in triangle] for triangle in triangles]
    return {"vertices": list(numbers), "faces": faces}
