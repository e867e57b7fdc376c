"""Runs the game, and stops it between frames to take orders: a line of JSON asks for some frames, and one answers.

An order has `inputs`, one to a frame, and `body`. It may also have:
  is_unheard         record no tests. Only until the first order that does
  is_quiet           answer with the last frame alone
  census, survey     count the rects that are tested; and name those that could be the body, or the one `given`
  hidden, hide_from  make a ghost: see Spy
  scroll             how far the level had scrolled by now, in the run that this one follows
  fps                the frame rate, whatever the game asks for
  is_drawn, picture  draw on the screen; and save it to that path, with the lines that ran
"""

from __future__ import annotations

import builtins
import faulthandler
import json
import os
import runpy
import sys
import threading
import traceback
from pathlib import Path
from time import monotonic, process_time, sleep
from typing import Any, NoReturn

import pygame

from . import screen
from .clock import Time
from .controls import KEY_NAMES, Controls
from .files import Files
from .hooks import is_games, put, wrap
from .lines import Lines
from .spy import Spy
from .survey import candidates
from .taps import tap_into_pygame

_MOST_POLLS = 6  # "press any key" loops never draw
_MOST_FLIPS = 8  # and fades never poll
_LOADING = 6  # times as long as any other frame may take


class Session:
    def __init__(self, script: str, folder: str, scratch: str, seed: int, patience: float, by_hand: bool) -> None:
        """A frame that works for `patience` seconds is a hang."""
        self._script, self._folder, self._seed = script, folder, seed
        self._patience, self._by_hand = patience, by_hand
        self._orders, self._answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._files, self._time, self._spy = Files(scratch), Time(), Spy()
        self._controls = Controls(self._polled, self._end_frame)
        self._order: dict[str, Any] = {}
        self._frames: list[dict[str, Any]] = []
        self._lines: Lines | None = None
        self._draws: screen.Draws | None = None
        self._polls = self._flips = self._count = 0
        self._began: tuple[float, float] | None = None
        """When the game's code last took over, on the clock and in the processor's time."""
        self._shown = (monotonic(), 0)

    def run(self) -> NoReturn:
        faulthandler.enable()
        threading.Thread(target=self._watch_for_a_hang, daemon=True).start()
        os.chdir(self._folder)
        sys.argv[:], sys.dont_write_bytecode = [self._script], True
        sys.path.insert(0, str(Path(self._script).parent))
        self._time.install(self._seed)
        self._controls.install()
        self._files.install()
        for name in ("flip", "update"):
            wrap(pygame.display, name, self._flipped)
        wrap(getattr(pygame, "Window", None), "flip", self._flipped)
        self._take_an_order()
        self._begin_frame()
        put(builtins, "input", lambda *_: "")  # nobody is at the console
        try:
            runpy.run_path(self._script, run_name="__main__")
        except BaseException as error:
            self._raised(error)
        self._end("quit", "")

    def _raised(self, error: BaseException) -> NoReturn:
        """Many games exit in a `finally` or an `except`, which would hide the error. One of their own is no error."""
        stack, cause = traceback.extract_tb(error.__traceback__), error.__context__
        if not isinstance(error, SystemExit):
            self._end("crash", "".join(traceback.format_exception_only(type(error), error)), stack)
        if isinstance(cause, Exception) and type(cause).__module__ in ("builtins", "pygame"):
            self._raised(cause)
        self._end("quit", str(error.code or ""), stack)

    def _polled(self) -> None:
        self._polls += 1
        if self._polls > _MOST_POLLS:
            self._end_frame()

    def _flipped(self, real: Any, *args: Any, **named: Any) -> None:
        """A game may update the display in parts. The first after it has looked at its events ends the frame."""
        if self._by_hand:
            real(*args, **named)
        self._flips += 1
        if self._polls or self._flips > _MOST_FLIPS:
            self._end_frame()

    def _end_frame(self) -> None:
        self._began, self._polls, self._flips, self._count = None, 0, 0, self._count + 1
        extras = {"lines": self._lines.stop()} if self._lines else {}
        self._controls.queue += self._time.end_frame()
        is_last = len(self._frames) + 1 == len(self._order["inputs"])
        record = self._spy.end_frame()
        is_wanted = is_last or not self._order.get("is_quiet")
        self._frames.append({**record, "keys": self._controls.held, "mouse": self._controls.mouse} if is_wanted else {})
        if is_last:
            self._answer({**extras, **self._extras()})
            self._take_an_order()
        self._begin_frame()

    def _extras(self) -> dict[str, Any]:
        extras: dict[str, Any] = {"screen": screen.size(), "buttons": list(self._spy.buttons)}
        if self._spy.census is not None:
            extras.update(tests=len(self._spy.census), known_keys=self._controls.known_keys(), key_names=KEY_NAMES)
            if self._order.get("survey"):
                extras["candidates"] = candidates(self._spy.census, self._order["given"])
        if self._draws and self._order.get("picture"):
            screen.save(self._order["picture"])
            extras["draws"] = self._draws.made
        return extras

    def _take_an_order(self) -> None:
        if not (line := self._orders.readline()):
            os._exit(0)
        order, spy = json.loads(line), self._spy
        self._order, self._frames, self._lines = order, [], None
        if not order.get("is_unheard"):
            tap_into_pygame(spy)
            spy.listen(order["body"], is_counting=order.get("census", False))
        if "scroll" in order:
            spy.scroll.offset = tuple(order["scroll"])
        spy.hidden, spy.hide_from = order.get("hidden", []), order.get("hide_from", 0)
        self._time.fps = order.get("fps", 0)
        if spy.body and order.get("picture"):
            self._draws, self._lines = screen.Draws(spy.body), Lines(spy)

    def _begin_frame(self) -> None:
        keys, mouse = self._order["inputs"][len(self._frames)]
        if self._by_hand:
            self._keep_pace()
            keys, mouse = self._controls.of_a_person() or self._end("quit", "")
        else:
            screen.blank(not (self._order.get("is_drawn") or screen.is_read(len(sys.modules))))
        self._controls.press(keys, (mouse[0], mouse[1]), self._time.now)
        if self._lines:
            self._lines.start()
        self._began = monotonic(), process_time()

    def _keep_pace(self) -> None:
        then, time = self._shown
        due = then + (self._time.now - time) / 1000
        sleep(max(0.0, due - monotonic()))
        self._shown = max(due, monotonic() - 0.1), self._time.now

    def _watch_for_a_hang(self) -> None:
        """A thread, since Windows has no alarms. A busy machine stretches the clock, so that counts for less."""
        while True:
            sleep(0.1)
            limit = self._patience * (_LOADING if self._lines or not self._count else 1)
            if (began := self._began) and (process_time() - began[1] > limit or monotonic() - began[0] > 4 * limit):
                stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
                self._end("hang", f"Timed out: one frame took more than {limit:g} s.", stack)

    def _end(self, kind: str, detail: str, stack: Any = ()) -> NoReturn:
        own = [frame for frame in stack if is_games(frame.filename)][-30:]
        detail = "".join([*traceback.format_list([] if kind == "quit" else own), detail]).rstrip()
        blame = (own[-1].filename, own[-1].lineno) if own else None
        held = {"keys": self._controls.held, "mouse": self._controls.mouse}
        self._answer({"end": {"kind": kind, "detail": detail[-10_000:], "blame": blame, **held}})
        os._exit(0)  # without waiting for any threads of the game's

    def _answer(self, extras: dict[str, Any]) -> None:
        spy = self._spy
        told = {"frames": list(filter(None, self._frames)), "sites": list(spy.sites), "partners": spy.new_partners}
        print(json.dumps({**told, **extras}), file=self._answers, flush=True)
        spy.new_partners = []
