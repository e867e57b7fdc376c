"""Makes a mover of code that answers questions, in either form."""

import inspect
import itertools
from collections.abc import Callable
from typing import Any

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Move, Solid, Step, World

from ..referee import Allow
from .border import FlatStep, Pixels
from .mover import Mover
from .program import Message
from .remote_step import packed, unpacked
from .rounding import ALLOWANCE, rounding_of
from .worker.calling import Caller

Ask = Callable[[Message], Message]

_MARGIN = 4  # the function gets the solids within this many body lengths of the move, however large the level
_SPRITE = Body(Aabb((0, 0, 0), (16, 16, 16)), Vec3(8.0, 8.0, 8.0))
_runs = itertools.count()


def asking_mover(name: str, ask: Ask, form: str, pixels: Pixels) -> Mover:
    """Each run has a number, by which the code that answers keeps an instance of its own for it."""

    def reset() -> Step:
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

    return Mover(name, reset, "box" if form == "move" else "any", allow)


def measured(ask: Ask, rect: str) -> Pixels:
    """How code in pygame's terms counts. Unless it is given pygame's Rect, this calls it a few times."""
    if rect == "rect":
        return Pixels(rect, 1.0)
    return Pixels(rect, rounding_of(asking_mover("", ask, "move", Pixels(rect)), _SPRITE, 1.0))


def in_this_process(name: str, make: Callable[[], Any], rect: str) -> Mover:
    """For a function in pygame's terms. Other code here may have imported pygame, so its own file must have."""
    names = getattr(inspect.getmodule(make()), "__dict__", {}).values()
    modules = (getattr(inspect.getmodule(value), "__name__", "") for value in names)
    caller = Caller(name, make, "move", rect, has_pygame=any(module.startswith("pygame") for module in modules))
    return asking_mover(name, caller.answer, "move", measured(caller.answer, caller.rect))


def _around(body: Body, world: World, dt: float) -> list[Solid]:
    reach = (body.velocity.length() + body.acceleration.length() * dt) * dt
    return world.near(body.shape.bounds.grown(2 * reach + _MARGIN * 2 * body.shape.bounds.half.largest() + body.size))
