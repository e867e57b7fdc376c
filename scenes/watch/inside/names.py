"""Finds the expressions by which a game can reach its rects, and follows one of them from frame to frame."""

from __future__ import annotations

import dis
import functools
import itertools
import re
import types
from collections import deque
from collections.abc import Iterator
from typing import Any

import pygame

from .hooks import RECTS, game_frames, is_games

_DEEPEST, _MOST_OBJECTS, _MOST_ITEMS = 6, 30_000, 64
_FARTHEST = 1e9  # nor does NaN pass
_OWNER = re.compile(r"([\w.]+(?:\(\)|\[[^]]*\]|[\w.])*?)(?:\.(\w+)(?:\(\))?|\[[^]]*\])")
_EFFECTS = {"STORE_ATTR", "STORE_GLOBAL", "STORE_SUBSCR", "STORE_DEREF", "POP_TOP"}


class Body:
    """An expression for the player's rect. It means what it does in the outermost function where it gives one."""

    def __init__(self, expression: str) -> None:
        self.expression, self._code = expression, compile(expression, "<body>", "eval")
        parts = _OWNER.fullmatch(expression)
        self._owner_name, self.attribute = (parts[1], parts[2] or "") if parts else ("", "")
        self._owner = compile(self._owner_name or expression, "<body>", "eval")
        self._frame: types.FrameType | None = None

    def find(self) -> Any:
        """Looks through the whole stack. `rect` then stays with the function that was found."""
        for self._frame in reversed(list(game_frames())):
            if (rect := self.rect()) is not None:
                return rect
        return None

    def rect(self) -> Any:
        rect = self._value(self._code)
        return rect if isinstance(rect, RECTS) and rect.w > 0 and rect.h > 0 and abs(sum(rect)) < _FARTHEST else None

    def owner(self) -> Any:
        return self._value(self._owner)

    def variables(self) -> dict[str, Any]:
        """Those that live beside the body, by their expressions."""
        owner, name = self.owner(), self._owner_name or self.expression
        if isinstance(owner, dict):
            return {f"{name}[{key!r}]": value for key, value in owner.items()}
        if found := _attributes(owner):
            return {f"{name}.{key}": value for key, value in found.items()}
        return {**self._frame.f_globals, **self._frame.f_locals} if self._frame else {}

    def flags(self) -> dict[str, bool]:
        return {name: value for name, value in self.variables().items() if value is True or value is False}

    def _value(self, code: types.CodeType) -> Any:
        if self._frame is None:
            return None
        names = self._frame.f_locals
        try:
            return eval(
                code, self._frame.f_globals, {**names, "pygame": pygame} if "pygame" in code.co_names else names
            )
        except Exception:  # there is no player yet, or no longer
            return None


def named_values() -> Iterator[tuple[str, Any]]:
    """All that can be reached from the game's stack, each by its shortest expression, and a rect by all of its own."""
    frames = list(game_frames())[::-1]
    spaces = [space for frame in frames for space in (frame.f_locals, frame.f_globals)]
    roots = {name: value for space in reversed(spaces) for name, value in space.items() if name.isidentifier()}
    order = dict.fromkeys(name for space in spaces for name in space if name in roots and not name.startswith("__"))
    passing = {name for frame in frames for name in _loop_variables(frame.f_code)}
    waiting = deque((name, roots[name], 0) for name in order if name not in passing)
    items: deque[tuple[str, Any, int]] = deque()  # a last resort: the player seldom keeps its place in a list
    seen: dict[int, Any] = {}
    while (waiting or items) and len(seen) < _MOST_OBJECTS:
        name, value, depth = (waiting or items).popleft()
        if isinstance(value, (int, float)) or (id(value) in seen and isinstance(value, RECTS)):
            yield name, value
        elif id(value) not in seen:
            seen[id(value)] = value
            yield name, value
            for step, part in _parts(value) if depth < _DEEPEST else ():
                (items if re.search(r"\[\d", step) else waiting).append((name + step, part, depth + 1))


def _loop_variables(code: types.CodeType) -> set[str]:
    """They hold whatever came last."""
    instructions = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    return {b.argval for a, b in zip(instructions, instructions[1:]) if a.opname == "FOR_ITER"}


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, pygame.sprite.GroupSingle):
        yield ".sprite", value.sprite
    elif isinstance(value, pygame.sprite.AbstractGroup):
        yield from ((f".sprites(){step}", part) for step, part in _parts(value.sprites()))
    elif isinstance(value, (list, tuple)):
        yield from ((f"[{index}]", part) for index, part in enumerate(value[:_MOST_ITEMS]))
    elif isinstance(value, dict):
        items = itertools.islice(value.items(), _MOST_ITEMS)
        yield from ((f"[{key!r}]", part) for key, part in items if isinstance(key, (str, int)))
    elif isinstance(value, types.ModuleType):
        if is_games(vars(value).get("__file__") or "<"):
            yield from ((f".{name}", part) for name, part in vars(value).items() if not name.startswith("__"))
    elif isinstance(value, types.FunctionType):
        if _only_makes_a_rect(value, arguments=0):
            yield "()", _tried(value)
    else:
        yield from ((f".{name}", part) for name, part in _attributes(value).items())
        for step, function in _getters(type(value)):  # type: ignore[arg-type]
            yield step, _tried(function, value)


def _attributes(value: Any) -> dict[str, Any]:
    slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()))
    found = {**{name: getattr(value, name, None) for name in slots}, **getattr(value, "__dict__", {})}
    if isinstance(value, pygame.sprite.Sprite) and hasattr(value, "rect"):
        found["rect"] = value.rect  # pygame-ce keeps it behind a property
    return {name: part for name, part in found.items() if not str(name).startswith(("__", "_Sprite__"))}


@functools.lru_cache(maxsize=None)
def _getters(kind: type) -> list[tuple[str, Any]]:
    members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
    functions = (
        (f".{name}", member.fget) if isinstance(member, property) else (f".{name}()", member)
        for name, member in members.items()
    )
    return [(step, function) for step, function in functions if _only_makes_a_rect(function, arguments=1)]


def _only_makes_a_rect(function: Any, arguments: int) -> bool:
    """Whether it is safe to call: it speaks of rects, stores nothing, and calls nothing for the effect."""
    if not isinstance(function, types.FunctionType) or not is_games(function.__code__.co_filename):
        return False
    code = function.__code__
    return (
        code.co_argcount - len(function.__defaults__ or ()) == arguments
        and bool({"Rect", "FRect", "get_rect", "get_frect", "inflate", "move"} & set(code.co_names))
        and not any(instruction.opname in _EFFECTS for instruction in dis.get_instructions(code))
    )


def _tried(function: Any, *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception:
        return None
