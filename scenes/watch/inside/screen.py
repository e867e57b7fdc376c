"""The game's screen. Nothing is drawn on it, which is most of the speed, until a picture is wanted."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any

import pygame

from .hooks import game_frames, game_modules, wrap
from .names import Body

# Pixels that are read back, or the rect that a drawing call returns, which is empty on a blank screen.
_READS = re.compile(rb"get_at\(|surfarray|PixelArray|from_threshold|([=(,[]|return)[ \t]*[\w.]*\b(blit|draw\.\w+)\(")
_save = pygame.image.save


def blank(is_blank: bool) -> None:
    if screen := pygame.display.get_surface():
        screen.set_clip((0, 0, 0, 0) if is_blank else None)


@functools.lru_cache(maxsize=1)
def is_read(module_count: int) -> bool:
    """Whether the game may depend on what it draws. The answer stands until more modules are imported."""
    files = (Path(module.__file__) for module in game_modules())
    return any(_READS.search(file.read_bytes()) for file in files if file.suffix == ".py" and file.is_file())


def size() -> tuple[int, int]:
    screen = pygame.display.get_surface()
    return screen.get_size() if screen else (0, 0)


def save(path: str) -> None:
    if screen := pygame.display.get_surface():
        _save(screen, path)


class Draws:
    """Where things are drawn, which tells where the camera is."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self.made: list[tuple[Any, ...]] = []
        wrap(pygame.Surface, "blit", self._blit)
        wrap(pygame.draw, "rect", self._rect)
        for name in ("blits", "fblits"):
            wrap(pygame.Surface, name, self._blits)

    def _blit(self, real: Any, surface: Any, source: Any, dest: Any = (0, 0), *rest: Any, **named: Any) -> Any:
        self._add(surface, dest, source)
        return real(surface, source, dest, *rest, **named)

    def _blits(self, real: Any, surface: Any, blit_sequence: Any, *rest: Any, **named: Any) -> Any:
        blits = list(blit_sequence)
        for source, dest, *_ in blits:
            self._add(surface, dest, source)
        return real(surface, blits, *rest, **named)

    def _rect(self, real: Any, surface: Any, color: Any, rect: Any, *rest: Any, **named: Any) -> Any:
        self._add(surface, rect, None)
        return real(surface, color, rect, *rest, **named)

    def _add(self, surface: Any, dest: Any, source: Any) -> None:
        owner, frame = self._body.owner(), next(game_frames(), None)
        is_owners = source is getattr(owner, "image", False) or (frame and frame.f_locals.get("self", False) is owner)
        whole = pygame.Rect(dest) if source is None else pygame.Rect(dest[0], dest[1], 0, 0)
        rect = [whole.x, whole.y, *(source.get_size() if source else whole.size)]
        self.made.append((rect, surface.get_size(), bool(is_owners or dest is owner)))
