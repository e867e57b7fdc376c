"""Makes a mover of code that answers questions, in either form."""

import contextlib
import inspect
import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Move, Solid, Step, World

from ..referee import Allow
from .border import FlatStep, Pixels
from .forms import files_of
from .mover import Mover, UserCodeFault
from .program import Message
from .remote_step import packed, unpacked
from .replay import Replay, Traced
from .rounding import ALLOWANCE, rounding_of
from .worker.calling import Caller

Ask = Callable[[Message], Message]

_MARGIN = 4  # the function gets the solids within this many body lengths of the move, however large the level
_SPRITE = Body(Aabb((0, 0, 0), (16, 16, 16)), Vec3(8.0, 8.0, 8.0))
_runs = itertools.count()


def asking_mover(name: str, ask: Ask, form: str, pixels: Pixels, is_python: bool = True) -> Mover:
    """Each run has a number, by which the code that answers keeps an instance of its own for it."""

    def reset(ask: Ask = ask) -> Step:
        run = {"run": next(_runs)}
        flat_step = FlatStep(lambda question: ask(question | run), pixels)

        def step(body: Body, world: World, dt: float) -> Move:
            solids = _around(body, world, dt)
            if form == "move":
                return flat_step(body, solids, dt)
            move: Move = unpacked(ask({"step": packed(body, solids, dt)} | run)["move"])[0]
            return move

        return step

    def allow(body: Body) -> Allow:
        return Allow(rounding=ALLOWANCE * pixels.rounding / pixels.scale(body))

    trace = partial(_traced, reset, ask) if is_python else None
    if form == "move":
        return Mover(name, reset, "box", allow, trace=trace, pixels=pixels.scale)
    return Mover(name, reset, "any", allow, trace=trace)


def _traced(reset: Callable[[Ask], Step], ask: Ask, replay: Replay) -> Traced:
    tracing: Message = {}
    said: Message = {}

    def noting(question: Message) -> Message:
        said.update(question, to=None)
        said.update(answer := ask(question | tracing))
        return answer

    step, (*earlier, last), move, failure = reset(noting), replay.calls, None, None
    for call in earlier:
        with contextlib.suppress(UserCodeFault):
            step(*call)
    tracing["trace"] = {"hangs": replay.hangs, "files": list(replay.files)}
    try:
        move = step(*last)
    except UserCodeFault as fault:
        failure = fault.kind, fault.detail
    traced = Traced.of(unpacked(ask({"trace": None})["listing"])[0], last, move)._replace(failure=failure)
    if "rect" not in said:
        return traced
    start = tuple(said["rect"][:2])
    return traced._replace(start=start, wanted=said["move"], end=said["to"] or start, solids=said["solids"])


def measured(ask: Ask, rect: str) -> Pixels:
    """How code in pygame's terms counts. Unless it is given pygame's Rect, this calls it a few times."""
    if rect == "rect":
        return Pixels(rect, 1.0)
    return Pixels(rect, rounding_of(asking_mover("", ask, "move", Pixels(rect)), _SPRITE, 1.0))


def in_this_process(name: str, make: Callable[[], Any], rect: str) -> Mover:
    """For a function in pygame's terms. Other code here may have imported pygame, so its own file must have."""
    names = getattr(inspect.getmodule(make()), "__dict__", {}).values()
    modules = (getattr(inspect.getmodule(value), "__name__", "") for value in names)
    has_pygame = any(module.startswith("pygame") for module in modules)
    caller = Caller(name, make, lambda: files_of(make()), "move", rect, has_pygame=has_pygame)
    return asking_mover(name, caller.answer, "move", measured(caller.answer, caller.rect))


def _around(body: Body, world: World, dt: float) -> list[Solid]:
    reach = (body.velocity.length() + body.acceleration.length() * dt) * dt
    return world.near(body.shape.bounds.grown(2 * reach + _MARGIN * 2 * body.shape.bounds.half.largest() + body.size))
