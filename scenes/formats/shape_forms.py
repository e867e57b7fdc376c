"""The ways in which a scene file spells a shape. A new kind of shape is one more entry in `FORMS`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from hitbench.collision import Aabb, Capsule, Hull, Obb, Segment, Shape, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.vec import ZERO

from ..model.aim import rotation_of
from ..model.errors import InputError
from .files import Coordinate, Length

Vector = tuple[Coordinate, Coordinate, Coordinate]


class ShapeKeys(Struct, forbid_unknown_fields=True, kw_only=True):
    center: Vector | None = None
    size: tuple[Length, Length, Length] | None = None
    half: tuple[Length, Length, Length] | None = None
    min: Vector | None = None
    max: Vector | None = None
    rotation: Vector | None = None
    axes: tuple[Vector, Vector, Vector] | None = None
    radius: Length | None = None
    height: Length | None = None
    start: Vector | None = None
    end: Vector | None = None
    points: list[Vector] | None = None

    def given(self) -> dict[str, Any]:
        return {key: value for key in ShapeKeys.__struct_fields__ if (value := getattr(self, key)) is not None}


class Form(NamedTuple):
    kind: str
    keys: tuple[str, ...]
    """Only `center` may be left out."""
    make: Callable[..., Shape]
    """From the values of the keys."""
    writes: type | None = None
    values: Callable[[Any], tuple[Any, ...]] | None = None
    """Of such a shape's keys, unless they are its attributes."""


def _box(center: Vector, size: Vector, axes: Any) -> Shape:
    turned = Obb(center, Vec3(*size) / 2, axes)
    square = all(axis.largest() == 1 and sorted(map(abs, axis))[1] == 0 for axis in turned.axes)
    return turned.bounds if square else turned


def _as_typed(box: Aabb) -> tuple[Vec3, ...]:
    """The center and size, without the rounding errors that a box away from the origin has in them."""
    exact = box.center, box.half * 2
    return exact if box.center == ZERO else tuple(Vec3(*(round(value, 9) for value in vector)) for vector in exact)


def _triangle(points: list[Vector]) -> Triangle:
    if len(points) != 3:
        raise InputError(f"a triangle has 3 points, not {len(points)}")
    return Triangle(*points)


# A shape is saved in the first of these that reads back as the very same shape.
FORMS = (
    Form("box", ("center", "size"), Aabb.around, Aabb, _as_typed),
    Form("box", ("min", "max"), Aabb, Aabb),
    Form("box", ("center", "size", "rotation"), lambda center, size, turn: _box(center, size, turned_axes(turn)),
         Obb, lambda box: (box.center, box.half * 2, rotation_of(box.axes))),
    Form("box", ("center", "size", "axes"), _box, Obb, lambda box: (box.center, box.half * 2, box.axes)),
    Form("box", ("center", "half", "axes"), Obb, Obb),
    Form("point", (), lambda: Sphere(ZERO, 0), Sphere),
    Form("sphere", ("center", "radius"), Sphere, Sphere),
    Form("capsule", ("center", "radius", "height"), Capsule.upright, Capsule,
         lambda capsule: (capsule.center, capsule.radius, 2 * capsule.bounds.half.y)),
    Form("capsule", ("start", "end", "radius"), Capsule, Capsule),
    Form("segment", ("start", "end"), Segment, Segment),
    Form("triangle", ("points",), _triangle, Triangle),
    Form("hull", ("points",), Hull, Hull),
)  # fmt: skip
KINDS = {form.kind: [each for each in FORMS if each.kind == form.kind] for form in FORMS}


def read_shape(kind: str, given: Mapping[str, Any]) -> Shape:
    for form in KINDS[kind]:
        if set(form.keys) in (set(given), {"center", *given}):
            try:
                return form.make(*(given.get(key, ZERO) for key in form.keys))
            except ValueError as error:
                raise InputError(str(error)) from None
    needs = "; or ".join(" and ".join(key for key in form.keys if key != "center") for form in KINDS[kind])
    raise InputError(f"a {kind} needs {needs or 'no size'}. This one has {', '.join(given) or 'none of that'}")


def spell_shape(shape: Shape, read: Callable[[str, Mapping[str, Any]], Shape]) -> tuple[str, dict[str, Any]]:
    """The kind and keys from which `read` makes the shape again."""
    for form in (form for form in FORMS if form.writes is type(shape)):
        values = form.values(shape) if form.values else [getattr(shape, key) for key in form.keys]
        given = dict(zip(form.keys, values, strict=True))
        with suppress(InputError):
            if read(form.kind, given) == shape:
                return form.kind, given
    raise InputError(f"a scene file cannot hold {shape}")
