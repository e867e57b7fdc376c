"""A rect of float64 with pygame's names, for code that does not import pygame."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from typing import Any


def _along(corner: str, size: str, part: float) -> Any:
    """The coordinate that lies `part` of the way across."""

    def put(rect: Rect, value: float) -> None:
        setattr(rect, corner, value - part * getattr(rect, size))

    return property(lambda rect: getattr(rect, corner) + part * getattr(rect, size), put)


def _both(first: str, second: str) -> Any:
    def put(rect: Rect, pair: Iterable[float]) -> None:
        for name, value in zip((first, second), pair, strict=True):
            setattr(rect, name, value)

    return property(lambda rect: (getattr(rect, first), getattr(rect, second)), put)


def _alias(name: str) -> Any:
    return property(lambda rect: getattr(rect, name), lambda rect, value: setattr(rect, name, value))


def _in_place(method: Callable[..., Rect]) -> Callable[..., None]:
    return lambda rect, *arguments: rect.update(method(rect, *arguments))


def _numbers(values: Any, count: int) -> list[float]:
    """pygame takes numbers one by one, in pairs, all in one, or from an object's `rect`."""
    if len(values) == 1:
        inner = getattr(values[0], "rect", values[0])
        return _numbers(tuple(inner() if callable(inner) else inner), count)
    if len(values) == 2 and count == 4:
        values = (*values[0], *values[1])
    if len(values) != count:
        raise TypeError(f"expected {count} numbers, not {values!r}")
    return [float(value) for value in values]


class Rect:
    __slots__ = ("h", "w", "x", "y")

    left, top, width, height = _alias("x"), _alias("y"), _alias("w"), _alias("h")
    centerx, right = _along("x", "w", 0.5), _along("x", "w", 1)
    centery, bottom = _along("y", "h", 0.5), _along("y", "h", 1)
    topleft, midtop, topright = _both("x", "y"), _both("centerx", "y"), _both("right", "y")
    midleft, center, midright = _both("x", "centery"), _both("centerx", "centery"), _both("right", "centery")
    bottomleft, midbottom, bottomright = _both("x", "bottom"), _both("centerx", "bottom"), _both("right", "bottom")
    size = _both("w", "h")

    def __init__(self, *rect: Any) -> None:
        self.update(*rect)

    def update(self, *rect: Any) -> None:
        self.x, self.y, self.w, self.h = _numbers(rect, 4)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.w, self.h))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        values = list(self)
        values[index] = value
        self.update(values)

    def __contains__(self, item: Any) -> bool:
        """A rect that lies inside this one, or one of its four numbers."""
        return item in tuple(self) if isinstance(item, int | float) else self.contains(item)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rect | tuple | list) and list(self) == list(other)

    def __bool__(self) -> bool:
        return bool(self.w and self.h)

    def __repr__(self) -> str:
        return f"Rect{tuple(self)}"

    def copy(self) -> Rect:
        return Rect(self.x, self.y, self.w, self.h)

    def move(self, *offset: Any) -> Rect:
        dx, dy = _numbers(offset, 2)
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def move_to(self, **places: Any) -> Rect:
        moved = self.copy()
        for name, value in places.items():
            setattr(moved, name, value)
        return moved

    def inflate(self, *growth: Any) -> Rect:
        dw, dh = _numbers(growth, 2)
        return Rect(self.x - dw / 2, self.y - dh / 2, self.w + dw, self.h + dh)

    def scale_by(self, x: Any, y: float | None = None) -> Rect:
        x, y = x if isinstance(x, Iterable) else (x, x if y is None else y)
        return self.inflate(self.w * (abs(x) - 1), self.h * (abs(y) - 1))

    def clamp(self, *rect: Any) -> Rect:
        def inside(low: float, size: float, start: float, room: float) -> float:
            return start + (room - size) / 2 if size >= room else min(max(low, start), start + room - size)

        x, y, w, h = _numbers(rect, 4)
        return Rect(inside(self.x, self.w, x, w), inside(self.y, self.h, y, h), self.w, self.h)

    def clip(self, *rect: Any) -> Rect:
        other = Rect(*rect)
        if not self.colliderect(other):
            return Rect(self.x, self.y, 0, 0)
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)

    def union(self, *rect: Any) -> Rect:
        other = Rect(*rect)
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def unionall(self, rects: Iterable[Any]) -> Rect:
        return reduce(Rect.union, rects, self.copy())

    def fit(self, *rect: Any) -> Rect:
        other = Rect(*rect)
        ratio = max(self.w / other.w, self.h / other.h)
        return Rect(0, 0, self.w / ratio, self.h / ratio).move_to(center=other.center)

    move_ip, inflate_ip, scale_by_ip = _in_place(move), _in_place(inflate), _in_place(scale_by)
    clamp_ip, union_ip, unionall_ip = _in_place(clamp), _in_place(union), _in_place(unionall)

    def normalize(self) -> None:
        self.update(min(self.x, self.right), min(self.y, self.bottom), abs(self.w), abs(self.h))

    def contains(self, *rect: Any) -> bool:
        x, y, w, h = _numbers(rect, 4)
        return bool(self.collidepoint(x, y) and x + w <= self.right and y + h <= self.bottom)

    def collidepoint(self, *point: Any) -> bool:
        x, y = _numbers(point, 2)
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def colliderect(self, *rect: Any) -> bool:
        """Rects that only touch do not collide, and neither does one without area."""
        other = rect[0] if type(rect[0]) is Rect else Rect(*rect)
        across = other.x < self.x + self.w and self.x < other.x + other.w
        return across and other.y < self.y + self.h and self.y < other.y + other.h and bool(self) and bool(other)

    def collidelistall(self, rects: Iterable[Any]) -> list[int]:
        return [index for index, rect in enumerate(rects) if self.colliderect(rect)]

    def collidelist(self, rects: Iterable[Any]) -> int:
        return next(iter(self.collidelistall(rects)), -1)

    def collideobjectsall(self, objects: Iterable[Any], key: Callable[[Any], Any] | None = None) -> list[Any]:
        return [each for each in objects if self.colliderect(key(each) if key else each)]

    def collideobjects(self, objects: Iterable[Any], key: Callable[[Any], Any] | None = None) -> Any:
        return next(iter(self.collideobjectsall(objects, key)), None)

    def collidedictall(self, rects: Mapping[Any, Any], values: bool = False) -> list[Any]:
        return self.collideobjectsall(rects.items(), lambda item: item[bool(values)])

    def collidedict(self, rects: Mapping[Any, Any], values: bool = False) -> Any:
        return next(iter(self.collidedictall(rects, values)), None)
