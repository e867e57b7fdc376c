"""Tells which of the two forms a function has, since both take three arguments."""

import inspect
from collections.abc import Callable
from typing import Any

from hitbench.collision.response import Move

from ..model.errors import InputError

FORMS = ("auto", "move", "step")
RECTS = ("auto", "rect", "frect", "float")
ADVICE = """\
These forms can be called:
  def move(rect, movement, solids)   pygame's terms: change rect, or return a rect, or return (rect, anything)
  def step(body, world, dt)          hitbench's own, in 3D: return a Move
Say which yours is with --form move or --form step. Code of another shape needs an adapter of a few lines.
See examples/own_code for a sprite class and a tile lookup.
A pygame game needs none: `hitbench watch GAME.py` plays it as it is."""

_TIMES = ("dt", "_dt", "delta_time", "deltatime", "timestep")
_SOLIDS = ("solids", "walls", "tiles", "platforms", "blocks", "obstacles", "rects")


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):  # one written in C may not tell
        return inspect.signature(lambda *arguments: None)


def form_of(function: Callable[..., Any]) -> str | None:
    """By what it builds and what its parameters are called. None if those do not tell."""
    first, second, third, *_ = [*map(str.lower, signature_of(function).parameters), "", "", ""]
    if _builds_a_move(function) or (third in _TIMES and ("body" in first or "world" in second)):
        return "step"
    if third in _TIMES:
        return None
    if "rect" in first or third in _SOLIDS:
        return "move"
    return "step" if (first[:1], second[:1], third) == ("b", "w", "t") else None


def form_by_name(function: Callable[..., Any]) -> str:
    """A function that is named on the command line is in pygame's terms, unless it shows otherwise."""
    form, names = form_of(function), list(signature_of(function).parameters)[:3]
    if form is None and names and names[-1].lower() in _TIMES:
        raise InputError(f"cannot tell what to pass as ({', '.join(names)}). {ADVICE}")
    return form or "move"


def _builds_a_move(function: Callable[..., Any]) -> bool:
    """As `Move(...)`, under any name, or as `response.Move(...)`."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    used = [getattr(function, "__globals__", {}).get(name) for name in names]
    is_ours = any(inspect.ismodule(value) and value.__name__.startswith("hitbench") for value in used)
    return any(value is Move for value in used) or (is_ours and "Move" in names)


def files_of(function: Callable[..., Any]) -> list[str]:
    """The file that it is written in, if it has one."""
    file = getattr(inspect.getmodule(function), "__file__", None)
    return [file] if file else []
