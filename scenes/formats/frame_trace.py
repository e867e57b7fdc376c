"""Traces in format 2: a world, a body, and then a line for each frame, in the terms of a scene file."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, Meta, UnsetType

from hitbench.collision import Vec3
from hitbench.collision.response import Body, Move, World
from hitbench.collision.vec import ZERO

from ..model.errors import InputError
from ..model.limits import LEAST_FPS
from ..model.rects import is_place
from ..referee import Allow
from ..referee.frame_judge import LoggedFrame
from .files import check_format, convert, naming
from .json_lines import Lines, parse_object, parsed_lines
from .scene_json import Moved, ReadWorld, Table, WrittenWorld, body_table, read_body
from .shape_forms import Vector

FORMAT = 2
_SHORTEST_FRAME = 1e-9  # seconds

_Logged = tuple[float | None, float | None, float | None]


class Header(NamedTuple):
    name: str
    allow: Allow


class _Line(msgspec.Struct):
    format: Any = FORMAT
    name: str | None = None
    allow: str | list[str] | None = None
    world: dict[str, Any] | None = None
    body: dict[str, Any] | None = None
    moved: list[Moved] = []
    dt: Annotated[float, Meta(ge=0, le=1 / LEAST_FPS)] | UnsetType = UNSET
    velocity: _Logged | UnsetType | None = UNSET
    gravity: Vector = ZERO
    position: _Logged | UnsetType | None = UNSET
    grounded: bool | int | None = None


def read_header(text: str) -> Header:
    line = convert(parse_object(text), _Line)
    return Header(line.name or "", Allow.parse([line.allow] if isinstance(line.allow, str) else line.allow or []))


def frames_in(lines: Lines, warn: Callable[[str], None]) -> Iterator[LoggedFrame]:
    """One at a time. Errors name the line; the caller names the file."""
    return parsed_lines(lines, _Reader().frame_in, warn)


class _Reader:
    def __init__(self) -> None:
        self._read: ReadWorld | None = None
        self._world, self._dt = World(()), 0.0
        """As in the last frame, and that frame's length."""
        self._table: Table | None = None
        self._body: Body | None = None
        self._position = ZERO

    def frame_in(self, number: int, text: str) -> LoggedFrame | None:
        line = convert(parse_object(text), _Line)
        if line.format != FORMAT:
            check_format(line.format, FORMAT)
            raise InputError("the trace began in format 2, and cannot go on in another")
        if line.world is not None:
            if not self._read or line.world != self._table:
                with naming("world"):
                    self._read, self._table = ReadWorld(line.world), line.world
            self._world, self._dt = self._read.world, 0.0
        if line.body is not None:
            self._body = read_body(line.body)
            self._position = self._body.position if "position" in line.body else self._position
        if line.dt is UNSET or line.velocity is UNSET or line.position is UNSET:
            missing = [key for key in ("dt", "velocity", "position") if getattr(line, key) is UNSET]
            if len(missing) == 3 and (line.world is not None or line.body is not None or '"format"' in text):
                return None
            raise InputError(f"missing key {missing[0]!r}. A frame has dt, velocity and position, in lower case")
        if not (self._read and self._body):
            raise InputError(f'a line with "{"body" if self._read else "world"}" must come before the first frame')

        start, end = self._position, _finite(line.position)
        self._position = end or start
        if line.dt < _SHORTEST_FRAME:  # a pause
            return None
        if self._world.moves or line.dt != self._dt:
            self._world, self._dt = self._world.later(self._dt, line.dt), line.dt
        if line.moved:
            self._world = self._world.with_moved(self._read.solids_of(line.moved))
        velocity, gravity = _finite(line.velocity), ZERO if line.gravity == ZERO else Vec3(*line.gravity)
        return LoggedFrame(number, self._world, self._body, start, line.dt, velocity, gravity, end, bool(line.grounded))


def _finite(numbers: _Logged | None) -> Vec3 | None:
    parts = [part for part in numbers or () if part is not None]
    return Vec3(*parts) if len(parts) == 3 and is_place(*parts) else None


def trace_text(name: str, allow: Allow, frames: Iterable[tuple[Body, Move | None, World, float]]) -> str:
    """Each frame is the body and the world as it began, the move that was made, if any, and its length in seconds."""
    lines: list[Table] = [{"format": FORMAT, "name": name, "allow": str(allow)}]
    written: WrittenWorld | None = None
    expected: Table | None = None
    for body, move, world, dt in frames:
        news: Table = {}
        if not written or (moved := written.moved(world, dt)) is None:
            written = WrittenWorld(world, written)
            news["world"], moved = written.table, written.moved(world, dt)
        if (table := body_table(replace(body, velocity=ZERO))) != expected:
            news["body"] = {key: value for key, value in table.items() if value not in (0, ZERO) or key == "position"}
        expected = table | {"position": move.position if move else body.position}
        frame = {"dt": dt, "velocity": body.velocity, "gravity": body.acceleration} | (
            {"moved": moved} if moved else {}
        )
        outcome = {"position": move.position, "grounded": bool(move.grounded)} if move else {"position": None}
        lines += filter(None, [news, frame | outcome])
    return "".join(f"{json.dumps(line)}\n" for line in lines)
