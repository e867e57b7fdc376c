"""Copies of a running function's values. They hold none of the user's own types, so they can leave their process."""

import contextlib
import dataclasses
import itertools
from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from numbers import Integral, Real
from types import SimpleNamespace
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Shape, Sphere, Vec3

_MOST_ITEMS, _DEEPEST = 64, 4
_ITEMS_SHOWN, _LONGEST_TEXT = 4, 110
_SEQUENCES = (list, tuple, set, frozenset, deque)


class Rect(NamedTuple):
    """Whatever has pygame's `x`, `y`, `w` and `h`."""

    x: float
    y: float
    w: float
    h: float


class Record(SimpleNamespace):
    """An object by its fields. `type` is the name of its class."""


class Opaque(str):
    """A value that is only named."""


def frozen(value: Any, depth: int = 0) -> Any:
    """It calls no method or property of the user's, so that looking at a value cannot change the run."""
    try:
        return _frozen(value, depth)
    except Exception:  # such as a rect that is not set up yet. Raised here, it would pass for an error of the user's
        return Opaque(type(value).__name__)


def _frozen(value: Any, depth: int) -> Any:
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind.__module__.startswith("hitbench.") and isinstance(value, Shape):
        return value
    if isinstance(value, Vec3) and all(isinstance(part, Real) for part in value):
        return Vec3(*map(float, value))
    if any(base.__name__ in ("Rect", "FRect") and not _is_users(base) for base in kind.__mro__):
        return Rect(value.x, value.y, value.w, value.h)
    if kind.__module__ == "numpy" and hasattr(value, "tolist") and value.size <= _MOST_ITEMS:
        return frozen(value.tolist(), depth)
    if isinstance(value, Enum):
        return Opaque(f"{kind.__name__}.{value.name}")
    if isinstance(value, int | float):
        return int(value) if isinstance(value, Integral) else float(value)
    if depth < _DEEPEST and (fields := fields_of(value)) is not None:
        named = itertools.islice(fields.items(), _MOST_ITEMS)
        return Record(**{str(name): frozen(part, depth + 1) for name, part in named} | {"type": kind.__name__})
    if depth < _DEEPEST and (kind in _SEQUENCES or kind.__module__ == "pygame.math") and len(value) <= _MOST_ITEMS:
        return tuple(frozen(part, depth + 1) for part in value)
    return Opaque(f"{kind.__name__} of {len(value):,}" if kind in (*_SEQUENCES, dict) else kind.__name__)


def fields_of(value: Any) -> Mapping[str, Any] | None:
    kind = type(value)
    if isinstance(value, tuple) and hasattr(kind, "_fields"):
        return dict(zip(kind._fields, value, strict=True))
    if kind is dict:
        return value if len(value) <= _MOST_ITEMS else None
    if dataclasses.is_dataclass(kind):  # without what it has cached
        declared = {field.name for field in dataclasses.fields(kind)}
        return {name: part for name, part in attributes_of(value).items() if name in declared}
    is_plain = _is_users(kind) or kind is SimpleNamespace or kind.__name__ == "Sprite"
    return attributes_of(value) if is_plain and not callable(value) else None


def attributes_of(value: Any) -> dict[str, Any]:
    """One that stands behind a property goes by that name, as pygame-ce's `_Sprite__rect` does by `rect`."""
    kind, found = type(value), dict[str, Any]()
    for name in ("__dict__", *(name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))):
        with contextlib.suppress(AttributeError):
            part = object.__getattribute__(value, name)
            found |= part if name == "__dict__" else {name: part}
    public = {name: name.rpartition("__")[2].lstrip("_") for name in found}
    return {
        public[name] if isinstance(getattr(kind, public[name], None), property) else name: found[name] for name in found
    }


def _is_users(kind: type) -> bool:
    return kind.__module__.partition(".")[0] not in ("builtins", "hitbench", "pygame")


def within(value: Any) -> Iterator[Any]:
    """A frozen value, and all that it holds."""
    yield value
    for part in vars(value).values() if isinstance(value, Record) else value if type(value) is tuple else ():
        yield from within(part)


def text_of(value: Any) -> str:
    text = _text(value, is_inner=False)
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 3]}..."


def _text(value: Any, is_inner: bool = True) -> str:
    match value:
        case Opaque():
            return f"<{value}>"
        case float():
            return f"{value:z.6g}"
        case Rect():
            return f"Rect{_text(tuple(value))}"
        case tuple() if len(value) > _ITEMS_SHOWN or (len(value) > 1 and isinstance(value[0], Record)):
            return f"[{len(value)} items]"
        case tuple():
            return f"({', '.join(map(_text, value))})"
        case Record(type="Overlap", separation=Record(gap=float(gap), normal=normal)):
            return f"Overlap(depth={_text(-gap)}, normal={_text(normal)})"
        case Record() if is_inner:
            return f"{value.type}(...)"
        case Record():
            fields = ((name, part) for name, part in vars(value).items() if name != "type" and name[:1] != "_")
            told = (f"{name}={_text(part)}" for name, part in fields if _is_brief(part))
            return f"{value.type}({', '.join(told) or '...'})"
        case Aabb():
            return f"Aabb({_text(value.min)}, {_text(value.max)})"
        case Sphere():
            return f"Sphere({_text(value.center)}, {_text(value.radius)})"
    return f"{type(value).__name__} at {_text(value.center)}" if isinstance(value, Shape) else repr(value)


def _is_brief(value: Any) -> bool:
    """Whether a field is worth its room."""
    return value is True or type(value) in (int, float, str, Vec3, Rect)
