"""Protocol 2: a mover in another program, which keeps its world and its body from frame to frame.

The bench's states are immutable, and a program's is not. So each state holds all that the program was told to get
there. To go on from an earlier state, as a rewind does, the program is told all that again.
"""

from __future__ import annotations

import copy
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from msgspec import Struct

from hitbench.collision import Contact, Vec3
from hitbench.collision.response import Body, Move, Solid, World
from hitbench.collision.response.model import Gait
from hitbench.collision.vec import ZERO

from ..formats.files import convert
from ..formats.scene_json import WrittenWorld, body_table
from ..model.errors import InputError
from ..model.rects import is_place
from ..referee.tolerances import SINGLE_PRECISION, STOPPED
from .hello import Hello, Unsupported, scaled
from .mover import Mover, UserCodeFault
from .program import Command, Message

_MOST_PROCESSES = 4  # runs that go on side by side get one each. Sharing one, each frame would replay the whole run
_Vector = tuple[float, float, float]


@dataclass(frozen=True, eq=False, slots=True)
class _Told:
    """One message, after all those before it."""

    before: _Told | None
    message: Message
    position: Vec3
    """Where that left the body."""
    world: WrittenWorld
    run: object
    """The same for all that follow from one start."""
    count: int = 0
    said: object = None
    """The position in the program's answer, as it gave it."""


class _Still(NamedTuple):
    """The last world with nothing moving in it. Writing a level takes long."""

    solids: Sequence[Solid]
    scale: float
    written: WrittenWorld
    table: Message


class _Contact(Struct):
    normal: _Vector
    point: _Vector | None = None
    depth: float = 0.0


class _Answer(Struct):
    position: _Vector
    velocity: _Vector | None = None
    grounded: bool | int | None = None
    contacts: list[_Contact] | None = None
    path: list[_Vector] | None = None


class _Process:
    def __init__(self, command: Command) -> None:
        self.command = command
        self._told: _Told | None = None
        self._world: Message | None = None
        self._stops = command.stops

    @property
    def told(self) -> _Told | None:
        """Its state, if that is known."""
        return self._told if self._stops == self.command.stops else None

    def ask(self, message: Message) -> Message:
        """Call `now_at` with the state that the answer leads to."""
        assert self.command.hello
        world, has_it, self._told = message.get("world"), self._stops == self.command.stops, None
        if world is not None:
            if self.command.hello.keeps_world and has_it and world is self._world:
                message = {"body": message["body"]}
            self._world = None
        answer = self.command.ask(message)
        if reason := answer.get("unsupported"):
            raise Unsupported(f"{self.command.name} cannot run this scene: {reason!s:.200}")
        self._world, self._stops = self._world if world is None else world, self.command.stops
        return answer

    def gets_to(self, state: _Told) -> bool:
        """By being told again what led there. False if that now leads elsewhere."""
        way, told = list[_Told](), cast("_Told | None", state)
        while told and told is not self.told:
            way.append(told)
            told = told.before
        return all(self.ask(each.message).get("position") == each.said or not each.before for each in reversed(way))

    def now_at(self, told: _Told) -> _Told:
        self._told = told
        return told


class Conversation:
    """With all the processes of one command."""

    def __init__(self, command: Command) -> None:
        assert command.hello
        self.hello: Hello = command.hello
        self._command, self._processes = command, [_Process(command)]
        self._lock = threading.Lock()
        self._still: _Still | None = None
        self._failed: tuple[object, UserCodeFault] | None = None

    def mover(self, name: str) -> Mover:
        first, *others = self.hello.bodies
        return Mover(
            name, lambda: _Run(self), first, self.hello.allowed,
            other_bodies=tuple(others), is_flat=self.hello.flat, branch=copy.copy,
        )  # fmt: skip

    def step(self, told: _Told | None, body: Body, world: World, dt: float) -> tuple[Move, _Told]:
        if self.hello.max_slope and not body.max_slope:
            body = replace(body, max_slope=self.hello.max_slope)
        # A failure leaves the body where it was, so the next frame tends to ask the very same thing.
        asked = None if told or world.moves else (body, dt)
        with self._lock:
            if asked and self._failed and self._failed[0] == asked and self._written_already(world, body):
                raise UserCodeFault(self._failed[1].kind, self._failed[1].detail)
            try:
                return self._step(told, body, world, dt)
            except UserCodeFault as fault:
                self._failed = asked, fault
                raise

    def _step(self, told: _Told | None, body: Body, world: World, dt: float) -> tuple[Move, _Told]:
        scale = self.hello.scale(body)
        moved = told.world.moved(world, dt) if told and told.position == body.position else None
        if told is None or moved is None or not (process := self._process_for(told)).gets_to(told):
            self.hello.check_body(body)
            written, table = self._written(world, told.world if told else None, body)
            start = {"world": table, "body": scaled(body_table(body), scale)}
            process = min(self._processes, key=lambda each: each.told.count if each.told else -1)
            process.ask(start)
            told, moved = _Told(None, start, body.position, written, object()), written.moved(world, dt)
        frame = {"dt": dt, "velocity": body.velocity, "gravity": body.acceleration} | (
            {"moved": moved} if moved else {}
        )
        message = scaled(frame, scale)
        answer = process.ask(message)
        try:
            move = _move_in(answer, body, dt, scale, self.hello)
        except InputError as error:
            problem = f"{self.hello.name} gave no move: {error}. It answered {json.dumps(answer):.200}"
            raise UserCodeFault("crash", f"{process.command.printed}\n{problem}".strip()) from None
        return move, process.now_at(
            _Told(told, message, move.position, told.world, told.run, told.count + 1, answer["position"])
        )

    def _written_already(self, world: World, body: Body) -> _Still | None:
        still = self._still
        return still if still and still.solids is world.first and still.scale == self.hello.scale(body) else None

    def _written(self, world: World, before: WrittenWorld | None, body: Body) -> tuple[WrittenWorld, Message]:
        if not world.moves and (still := self._written_already(world, body)):
            return still.written, still.table
        written, scale = WrittenWorld(world, before, self.hello.solids), self.hello.scale(body)
        self.hello.check_world(written.table, body.position.z)
        table = scaled(dict(written.table), scale)
        self._still, self._failed = None if written.moves else _Still(world.first, scale, written, table), None
        return written, table

    def _process_for(self, told: _Told) -> _Process:
        """The one that is in that run, or else the one that is least missed. The latest used comes last."""
        process = next((each for each in self._processes if each.told and each.told.run is told.run), None)
        if not process and len(self._processes) < _MOST_PROCESSES and all(each.told for each in self._processes):
            self._processes.insert(0, _Process(self._command.twin()))
        process = process or min(self._processes, key=lambda each: each.told is not None)
        self._processes.remove(process)
        self._processes.append(process)
        return process


class _Run:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._told: _Told | None = None

    def __call__(self, body: Body, world: World, dt: float) -> Move:
        told, self._told = self._told, None  # after a failure, it starts afresh where the body is
        move, self._told = self._conversation.step(told, body, world, dt)
        return move


def _move_in(message: Message, body: Body, dt: float, scale: float, hello: Hello) -> Move:
    answer = convert(message, _Answer)

    def vector(numbers: _Vector, name: str, z: float = 0.0) -> Vec3:
        if not is_place(*numbers):
            raise InputError(f"its {name} is not finite")
        return Vec3(numbers[0] / scale, numbers[1] / scale, z if hello.flat else numbers[2] / scale)

    position = vector(answer.position, "position", body.position.z)
    contacts = [
        Contact(
            each.depth / scale,
            vector(each.normal, "normal").normalized(),
            vector(each.point, "point", position.z) if each.point else position,
        )
        for each in answer.contacts or ()
    ]
    wanted = body.velocity + body.acceleration * dt
    velocity = vector(answer.velocity, "velocity") if answer.velocity else _unblocked(wanted, body, position, dt)
    grounded = answer.grounded
    if grounded is None:
        grounded = (velocity - wanted).dot(body.up) > 0 > wanted.dot(body.up)
    elif grounded and not answer.velocity and wanted.dot(body.up) < 0:
        velocity -= body.up * velocity.dot(body.up)
    path = [vector(point, "path", position.z) for point in answer.path or ()]
    gait = Gait(0.0, body.max_slope) if hello.max_slope else None
    return Move(position, velocity, contacts, bool(grounded), path, gait=gait)


def _unblocked(wanted: Vec3, body: Body, position: Vec3, dt: float) -> Vec3:
    """For a controller that has no velocity. Along each axis, it is kept unless the body was stopped."""
    noise = SINGLE_PRECISION * position.largest() / dt
    parts = zip(wanted, (position - body.position) / dt, strict=True)
    return Vec3(*(want * (made * want >= (STOPPED * abs(want) - noise) * abs(want)) for want, made in parts)) + ZERO
