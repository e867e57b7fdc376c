"""Calls a function in its own terms, and turns what it returns into plain numbers."""

import importlib
import inspect
import math
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from numbers import Real
from typing import Any

from hitbench.collision.response import World

from ...model.errors import InputError
from ...model.rects import is_place
from ...tracing.tracer import Tracer
from ..forms import ADVICE, form_by_name, signature_of
from ..query_forms import QUERY_FORMS, WHOLE_SHAPES, plain_answer
from ..remote_step import packed, plain_move, unpacked
from .rect import Rect

_PYGAME_RECTS = {"rect": "Rect", "frect": "FRect"}


class Caller:
    def __init__(
        self, name: str, make: Callable[[], Any], files: Callable[[], list[str]], form: str, rect: str,
        query: str = "", has_pygame: bool = False,
    ) -> None:  # fmt: skip
        """`make` gives the function, of a new instance if it is a class's. `files` gives those of its code."""
        self._make, self._files, self._tracer = make, files, Tracer(())
        self._function_for = lru_cache(maxsize=64)(lambda run: make())
        function = make()
        if not callable(function):
            raise InputError(f"{name} is no function. {ADVICE}")
        signature = signature_of(function)
        self._spreads = bool(query) and not (query in WHOLE_SHAPES and _takes(signature, 2))
        if not _takes(signature, len(QUERY_FORMS[query].split(",")) if self._spreads else 2 if query else 3):
            whole = "\n  def hit(a, b)" * (query in WHOLE_SHAPES)
            forms = f"These forms can be called:{whole}\n  def hit({QUERY_FORMS.get(query)})"
            raise InputError(f"cannot call {name}{signature}. {forms if query else ADVICE}")
        self.form = "query" if query else form_by_name(function) if form == "auto" else form
        first, second, *_ = [str(parameter.annotation) for parameter in signature.parameters.values()] + ["", ""]
        if rect == "auto":
            rect = "float" if not has_pygame else "frect" if "FRect" in first else "rect"
        self.rect = rect if self.form == "move" else "float"
        self._rect_type = _rect_type(self.rect)
        self._pair_type = sys.modules["pygame"].Vector2 if has_pygame and "Vector2" in second else tuple

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        """With `trace`, the call is traced. A question with an empty one fetches that listing, however it ended."""
        if not (tracing := question.get("trace")) and "trace" in question:
            return {"listing": packed(self._tracer.listing)}
        function = self._function_for(question["run"]) if "run" in question else self._make()
        if tracing:
            self._tracer = Tracer([*self._files(), *tracing["files"]], tracing["hangs"])
            function = partial(self._tracer.run, function)
        if self.form == "step":
            body, solids, dt = unpacked(question["step"])
            return {"move": packed(plain_move(function(body, World(solids, dt), dt)))}
        if self.form == "query":
            return {"hit": plain_answer(function(*unpacked(question["arguments" if self._spreads else "shapes"])))}
        rect, solids = self._rect_type(*question["rect"]), [self._rect_type(*solid) for solid in question["solids"]]
        whole = self.rect == "rect"
        move = self._pair_type([int(part) if whole and part % 1 == 0 else float(part) for part in question["move"]])
        result = function(rect, move, list(solids))
        has_flag = isinstance(result, tuple | list) and len(result) == 2 and isinstance(result[1], bool)
        has_flag = has_flag and not isinstance(result[0], bool)  # two flags say which axes were blocked
        return {"to": _position(result, rect, solids), "grounded": result[1] if has_flag else None}


def _takes(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


def _rect_type(kind: str) -> Any:
    """Their own pygame's, since pygame and pygame-ce round differently."""
    try:
        return Rect if kind == "float" else getattr(importlib.import_module("pygame"), _PYGAME_RECTS[kind])
    except (ImportError, AttributeError) as error:
        raise InputError(f"cannot give it a pygame {kind} ({error}). Install pygame-ce, or use --rect float") from None


def _position(result: Any, rect: Any, solids: list[Any]) -> list[float]:
    """What is returned counts if it is a rect, or starts with one. Flags and the solids that were hit do not."""
    is_sequence = isinstance(result, tuple | list) and len(result) > 0
    if is_sequence and len(result) == 2 and all(isinstance(part, float) and math.isnan(part) for part in result):
        raise InputError(f"It returned {result!r}, which is no finite position.")
    place = rect.x, rect.y
    for candidate in [result, result[0]] if is_sequence else [result]:
        if hasattr(candidate, "topleft") and not any(candidate is solid for solid in solids):
            place = candidate.x, candidate.y
            break
        if isinstance(candidate, tuple | list) and len(candidate) == 4 and all(map(_is_number, candidate)):
            place = candidate[0], candidate[1]
            break
    if not (all(map(_is_number, place)) and is_place(*place)):
        raise InputError(f"It left the rect at {place!r}, which is no finite position.")
    return [float(part) for part in place]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
