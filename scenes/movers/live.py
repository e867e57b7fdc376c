"""A user's function as a method of the bench: `--method game.py:move`."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from hitbench.collision.response import Body, Move, Solid, Step, World

from ..model.errors import InputError
from .border import flat_step
from .program import Function, Message, UserCodeFault
from .remote_step import move_in, step_question

_MARGIN = 4  # the function gets the solids within this many body lengths of the move, however large the level


class UserMethod:
    def __init__(self, spec: str, folder: Path = Path(), rect: str = "auto") -> None:
        self.name = spec
        self.problem = ""
        """Why the last save could not be loaded."""
        self._load = partial(Function, spec, folder.absolute(), rect, echo=True)
        self._function = self._load()
        self._saved = _stamps(self._function.files)
        self._lock = threading.Lock()  # runs on several threads share the one process
        self._runs = itertools.count()
        self._last_hang: tuple[Message, str] | None = None

    @property
    def body(self) -> str:
        """The kind of body that it can move."""
        return "any" if self._function.form == "step" else "box"

    @property
    def rect(self) -> str:
        """The kind of rect that it is given."""
        return self._function.rect

    def fresh(self) -> Step:
        """The step for a new run, with a new instance if the code is a class. It may raise `UserCodeFault`."""
        ask = partial(self._ask, next(self._runs))

        def step(body: Body, world: World, dt: float) -> Move:
            solids = _around(body, world, dt)
            if self._function.form == "step":
                return move_in(ask(step_question(body, solids, dt)))
            return flat_step(body, solids, dt, ask, self.rect)

        return step

    def _ask(self, run: int, question: Message) -> Message:
        # A hang leaves the body where it was, so the next frame tends to ask the very same thing.
        if (last := self._last_hang) and last[0] == question:
            raise UserCodeFault("hang", last[1])
        try:
            with self._lock:
                return self._function.ask(question | {"run": run})
        except UserCodeFault as fault:
            if fault.kind == "hang":
                self._last_hang = question, fault.detail
            raise

    def reload_if_saved(self) -> bool:
        """Whether the file, or one of the user's that it imports, has changed and been loaded."""
        saved = _stamps(self._saved)
        if saved == self._saved:
            return False
        self._saved = saved
        try:
            function = self._load()
        except InputError as error:
            self.problem = str(error)
            return False
        with self._lock:
            self._function.close()
            self._function, self._last_hang, self.problem = function, None, ""
        self._saved = _stamps(function.files) | saved  # a save made while it loaded must still be noticed
        return True

    def source(self) -> str:
        return self._function.source

    def close(self) -> None:
        self._function.close()


def _around(body: Body, world: World, dt: float) -> list[Solid]:
    reach = (body.velocity.length() + body.acceleration.length() * dt) * dt
    return world.near(body.shape.bounds.grown(2 * reach + _MARGIN * 2 * body.shape.bounds.half.largest() + body.size))


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:  # some editors remove a file to save it
        return None
    return status.st_mtime_ns, status.st_size
