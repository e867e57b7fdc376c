"""The keys, the mouse and the event queue, as the game sees them. They change only between frames."""

from __future__ import annotations

import functools
import types
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import pygame
from pygame.event import Event

from .hooks import game_modules, put

CODES = {name[2:].lower(): code for name, code in vars(pygame.constants).items() if name.startswith("K_")}
_NAMES = {code: name for name, code in CODES.items()}
_BUTTONS = {"mouse1": 1, "mouse2": 2, "mouse3": 3}
KEY_NAMES = [*CODES, *_BUTTONS]
_MODIFIERS = {name: getattr(pygame, f"KMOD_{name.upper()}") for name in ("lshift", "rshift", "lctrl", "rctrl", "lalt")}
_LONGEST_QUEUE = 128
_real_events = pygame.event.get


class Controls:
    def __init__(self, polled: Callable[[], None], waited: Callable[[], None]) -> None:
        """`polled` hears of each look at the queue, and `waited` must end the frame."""
        self._polled, self._waited = polled, waited
        self.held: list[str] = []
        self.mouse = (0, 0)
        self.queue: list[Event] = []
        self._before: list[str] = []
        self._asked: set[int] = set()
        self._repeat, self._next_repeat = (0, 0), 0
        self._real: set[str] = set()

    def install(self) -> None:
        def keys(names: Callable[[], Iterable[str]]) -> Callable[[], _Keys]:
            return lambda: _Keys({CODES.get(name) for name in names()}, self._asked)

        put(pygame.key, "get_pressed", keys(lambda: self.held))
        put(pygame.key, "get_just_pressed", keys(lambda: set(self.held) - set(self._before)))
        put(pygame.key, "get_just_released", keys(lambda: set(self._before) - set(self.held)))
        put(pygame.key, "get_mods", self._modifiers)
        put(pygame.key, "set_repeat", lambda delay=0, interval=0: setattr(self, "_repeat", (delay, interval)))
        put(pygame.key, "get_focused", lambda: True)
        put(pygame.mouse, "get_pos", lambda *_, **__: self.mouse)
        put(pygame.mouse, "get_pressed", lambda *_, **__: tuple(name in self.held for name in _BUTTONS))
        put(pygame.mouse, "get_just_pressed", lambda: tuple(n in self.held and n not in self._before for n in _BUTTONS))
        put(pygame.event, "get", self._get)
        put(pygame.event, "poll", self._poll)
        put(pygame.event, "wait", self._wait)
        put(pygame.event, "pump", self._polled)
        put(pygame.event, "post", self.queue.append)
        put(pygame.event, "peek", self._peek)
        put(pygame.event, "clear", self._get)

    def press(self, held: list[str], mouse: tuple[int, int], now: int) -> None:
        if mouse != self.mouse:
            moved = (mouse[0] - self.mouse[0], mouse[1] - self.mouse[1])
            self.queue.append(Event(pygame.MOUSEMOTION, pos=mouse, rel=moved, buttons=pygame.mouse.get_pressed()))
        self._before, self.held, self.mouse = self.held, held, mouse
        self.queue += [self._event(name, is_down=False) for name in self._before if name not in held]
        self.queue += [self._event(name, is_down=True) for name in held if name not in self._before]
        delay, interval = self._repeat
        if held != self._before:
            self._next_repeat = now + delay
        elif delay and now >= self._next_repeat:
            self._next_repeat = now + (interval or delay)
            self.queue += [self._event(name, is_down=True) for name in held[-1:] if name in CODES]
        del self.queue[:-_LONGEST_QUEUE]

    def of_a_person(self) -> tuple[list[str], tuple[int, int]] | None:
        """What is held in the real window, counting a tap that is over already. None once it is closed."""
        tapped, mouse = set(), self.mouse
        for event in _real_events() if pygame.display.get_init() else []:
            if event.type == pygame.QUIT:
                return None
            mouse = getattr(event, "pos", mouse)
            name = _NAMES.get(event.key, "") if hasattr(event, "key") else f"mouse{getattr(event, 'button', '')}"
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and name in KEY_NAMES:
                tapped.add(name)
                self._real.add(name)
            elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
                self._real.discard(name)
        return sorted(self._real | tapped), mouse

    def known_keys(self) -> list[str]:
        """Those that the game has asked about, or that its code names."""
        words = {word for module in game_modules() for word in _words(_code_of(module.__file__))}
        named = {word[2:].lower() for word in words if word.startswith("K_")}
        return sorted((named & set(CODES)) | {_NAMES[code] for code in self._asked if code in _NAMES})

    def _event(self, name: str, is_down: bool) -> Event:
        if name in _BUTTONS:
            kind = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
            return Event(kind, pos=self.mouse, button=_BUTTONS[name], touch=False)
        kind, code = pygame.KEYDOWN if is_down else pygame.KEYUP, CODES.get(name, 0)
        return Event(kind, key=code, mod=self._modifiers(), unicode=chr(code) if 0 < code < 128 else "", scancode=0)

    def _modifiers(self) -> int:
        return sum(_MODIFIERS.get(name, 0) for name in self.held)

    def _matching(self, kinds: Any) -> list[Event]:
        kinds = [kinds] if isinstance(kinds, int) else kinds
        return [event for event in self.queue if kinds is None or event.type in kinds]

    def _take(self, events: list[Event]) -> list[Event]:
        for event in events:
            self.queue.remove(event)
        return events

    def _get(self, eventtype: Any = None, pump: bool = True, exclude: Any = ()) -> list[Event]:
        self._polled()
        left = self._matching(exclude or ())
        return self._take([event for event in self._matching(eventtype) if event not in left])

    def _peek(self, eventtype: Any = None, pump: bool = True) -> bool:
        self._polled()
        return bool(self._matching(eventtype))

    def _poll(self) -> Event:
        if self.queue:
            return self.queue.pop(0)
        self._polled()
        return Event(pygame.NOEVENT)

    def _wait(self, timeout: int = 0) -> Event:
        while not self.queue:
            self._waited()
            if timeout:
                break
        return self._poll()


class _Keys:
    def __init__(self, down: set[int | None], asked: set[int]) -> None:
        self._down, self._asked = down, asked

    def __getitem__(self, code: int) -> bool:
        self._asked.add(code)
        return code in self._down

    def __len__(self) -> int:
        return 512

    def __iter__(self) -> Iterator[bool]:
        """For `any(keys)`. The order means nothing, as in pygame."""
        return (index < len(self._down - {None}) for index in range(len(self)))


@functools.lru_cache(maxsize=None)
def _code_of(file: str) -> Any:
    try:
        return compile(Path(file).read_bytes(), file, "exec")
    except (OSError, SyntaxError, ValueError):  # an extension, or a file that has been edited since
        return None


def _words(code: Any) -> Iterator[str]:
    if isinstance(code, types.CodeType):
        yield from code.co_names
        for inner in code.co_consts:
            yield from _words(inner)
