"""Makes a mover of code that answers questions, in either form."""

import inspect
import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

from hitbench.collision.response import Body, Move, Solid, Step, World

from .border import flat_step
from .mover import Mover
from .program import Message
from .remote_step import packed, unpacked
from .worker.calling import Caller

Ask = Callable[[Message], Message]

_MARGIN = 4  # the function gets the solids within this many body lengths of the move, however large the level
_runs = itertools.count()


def asking_mover(name: str, ask: Ask, form: str, rect: str) -> Mover:
    """Each run has a number, by which the code that answers keeps an instance of its own for it."""

    def step(run: int, body: Body, world: World, dt: float) -> Move:
        solids = _around(body, world, dt)
        if form == "step":
            move: Move = unpacked(ask({"step": packed(body, solids, dt), "run": run})["move"])[0]
            return move
        return flat_step(body, solids, dt, lambda question: ask(question | {"run": run}), rect)

    def reset() -> Step:
        return partial(step, next(_runs))

    return Mover(name, reset, "any" if form == "step" else "box")


def in_this_process(name: str, make: Callable[[], Any], rect: str) -> Mover:
    """For a function in pygame's terms. Other code here may have imported pygame, so its own file must have."""
    names = getattr(inspect.getmodule(make()), "__dict__", {}).values()
    modules = (getattr(inspect.getmodule(value), "__name__", "") for value in names)
    caller = Caller(name, make, "move", rect, has_pygame=any(module.startswith("pygame") for module in modules))
    return asking_mover(name, caller.answer, "move", caller.rect)


def _around(body: Body, world: World, dt: float) -> list[Solid]:
    reach = (body.velocity.length() + body.acceleration.length() * dt) * dt
    return world.near(body.shape.bounds.grown(2 * reach + _MARGIN * 2 * body.shape.bounds.half.largest() + body.size))
