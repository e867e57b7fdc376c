"""Puts our functions in the place of pygame's, and tells the game's code from all other."""

from __future__ import annotations

import ctypes
import functools
import gc
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

import pygame

RECTS: tuple[Any, ...] = tuple({pygame.Rect, getattr(pygame, "FRect", pygame.Rect)})
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    *(str(Path(file).parent) for file in (pygame.__file__, __file__)),
    "<",
)


def wrap(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
    """The replacement is called with the real function first. What this pygame does not have is left out."""
    if (real := getattr(owner, name, None)) is not None:
        put(owner, name, functools.partial(replacement, real))


def put(owner: Any, name: str, function: Any) -> None:
    if not isinstance(owner, type):
        setattr(owner, name, function)
        return
    # A type written in C refuses setattr, and a subclass would miss the rects that pygame makes, as get_rect does.
    method = (lambda *args, **named: function(*args, **named)) if isinstance(function, functools.partial) else function
    gc.get_referents(owner.__dict__)[0][name] = method
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))


@functools.lru_cache(maxsize=None)
def is_games(file: str) -> bool:
    """On Windows, older Pythons spell their own folder both `Lib` and `lib`."""
    return not os.path.normcase(file).startswith(tuple(map(os.path.normcase, _LIBRARIES)))


def game_frames(frame: FrameType | None = None) -> Iterator[FrameType]:
    """The game's part of the stack, innermost first."""
    frame = frame or sys._getframe(1)
    while frame:
        if is_games(frame.f_code.co_filename):
            yield frame
        frame = frame.f_back


def game_modules() -> list[Any]:
    files = ((module, getattr(module, "__dict__", {}).get("__file__")) for module in list(sys.modules.values()))
    return [module for module, file in files if isinstance(file, str) and is_games(file)]
