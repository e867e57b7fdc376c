"""What a program in protocol 2 says of itself, and how worlds and bodies are fitted to that."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct

from hitbench.collision import Aabb, Capsule, Triangle
from hitbench.collision.response import Body
from hitbench.collision.tolerances import PARALLEL

from ..formats.files import convert
from ..formats.scene_json import Table
from ..model.errors import InputError, unknown
from ..model.rects import pixels_a_unit
from ..referee import Allow
from ..referee.tolerances import SINGLE_PRECISION

PROTOCOL = 2
_BODIES = ("box", "sphere", "capsule", "point")
_SOLIDS = ("box", "turned-box", "sphere", "capsule", "mesh", "hull", "moving", "one-way")
_LENGTHS = (
    "center",
    "size",
    "radius",
    "height",
    "start",
    "end",
    "vertices",
    "points",
    "position",
    "velocity",
    "gravity",
)


class Unsupported(InputError):
    """The scene has something that the program has not said it takes."""


class Hello(Struct, dict=True):
    protocol: float
    bodies: Annotated[list[str], Meta(min_length=1)]
    solids: list[str]
    name: str = ""
    allow: str | list[str] | None = None
    flat: bool = False
    pixels: bool = False
    """Whether it is tuned for pixels, so that a body of a few units must be made larger for it."""
    max_slope: Annotated[float, Meta(ge=0, le=90)] = 0.0
    """For a body that has none of its own. A program that gives one is a character, and does not bounce."""
    keeps_world: bool = False
    """Whether it can start again from `body` alone."""

    @staticmethod
    def of(answer: dict[str, Any]) -> "Hello":
        if answer["protocol"] != PROTOCOL:
            raise InputError(f"it answers in protocol {answer['protocol']!r:.20}, and this hitbench knows {PROTOCOL}")
        hello = convert(answer, Hello)
        for what, given, known in (("body", hello.bodies, _BODIES), ("solid", hello.solids, _SOLIDS)):
            if strange := [name for name in given if name not in known]:
                raise unknown(what, strange[0], known)
        hello.name = " ".join(hello.name.split())[:60]
        hello._declared  # noqa: B018  (a wrong allowance is refused now)
        return hello

    @cached_property
    def _declared(self) -> Allow:
        return Allow.parse([self.allow] if isinstance(self.allow, str) else self.allow or [])

    def scale(self, body: Body) -> float:
        """Its own units for each of the scene's."""
        return pixels_a_unit(body) if self.pixels else 1.0

    def declared(self, body: Body) -> Allow:
        """In the scene's units."""
        names, scale = ("skin", "step", "snap", "nudge", "rounding", "corner"), self.scale(body)
        return replace(self._declared, **{name: getattr(self._declared, name) / scale for name in names})

    def allowed(self, body: Body) -> Allow:
        """Nearly all engines count in float32, and need not say so."""
        allow = self._declared if self.scale(body) == 1 else self.declared(body)
        return allow if allow.precision else replace(allow, precision=SINGLE_PRECISION)

    @property
    def handles(self) -> dict[str, bool]:
        """Of what a course may need, that which follows from its solids."""
        return {"slopes": bool({"turned-box", "mesh"} & {*self.solids}), "moving solids": "moving" in self.solids}

    def check_body(self, body: Body) -> None:
        shape = body.shape
        is_upright = not isinstance(shape, Capsule) or (shape.start.x, shape.start.z) == (shape.end.x, shape.end.z)
        if shape.kind not in self.bodies or not is_upright or (shape.kind == "box" and not isinstance(shape, Aabb)):
            raise Unsupported(
                f"{self.name} cannot move this {shape.kind}. It moves an upright {' or '.join(self.bodies)}"
            )

    def check_world(self, world: Table, z: float) -> None:
        """`z` is the body's."""
        kinds = {name for kind, entries in world.items() for entry in entries for name in _kinds_of(kind, entry)}
        if missing := sorted(kinds - set(self.solids)):
            raise Unsupported(
                f"{self.name} cannot run this scene, which has solids of the kind {' and '.join(missing)}. "
                f"It takes {', '.join(self.solids) or 'none'}"
            )
        if self.flat and not all(_is_flat(kind, entry, z) for kind, entries in world.items() for entry in entries):
            raise Unsupported(f"{self.name} is flat, and this scene has a solid that is not square to the body's plane")


def _kinds_of(kind: str, entry: Table) -> Iterator[str]:
    yield "turned-box" if "axes" in entry else kind
    yield from (name for key, name in (("velocity", "moving"), ("one_way", "one-way")) if key in entry)


def _is_flat(kind: str, entry: Table, z: float) -> bool:
    """Whether dropping its z leaves just what a body in that plane would meet."""
    if kind == "box":
        is_square = "axes" not in entry or abs(entry["axes"][2][2]) > 1 - PARALLEL
        return bool(is_square and abs(entry["center"][2] - z) < entry["size"][2] / 2)
    if kind == "mesh":
        depths = sorted({depth for *_, depth in entry["vertices"]})
        if len(depths) != 2 or not depths[0] < z < depths[1]:
            return False
        triangles = (Triangle(*(entry["vertices"][corner] for corner in face)) for face in entry["faces"])
        return all(min(abs(each.normal.z), 1 - abs(each.normal.z)) <= PARALLEL for each in triangles)
    if kind == "hull":
        back, front = ({(x, y) for x, y, depth in entry["points"] if (depth > z) == side} for side in (False, True))
        return back == front
    return all(entry[key][2] == z for key in ("center", "start", "end") if key in entry)


def scaled(value: Any, scale: float, is_length: bool = False) -> Any:
    """A message with its lengths and speeds in other units."""
    if scale == 1:
        return value
    if isinstance(value, dict):
        return {key: scaled(each, scale, key in _LENGTHS) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [scaled(each, scale, is_length) for each in value]
    return value * scale if is_length else value
