"""From a method's name to its step function, for our methods and for users' own.

A user's code is loaded only by `admit`, which only a command line, a shots file or a Python caller reaches.
A scene file or a recording may name a method that has been admitted, and can never admit one.
"""

from __future__ import annotations

import inspect
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, Any, cast

from hitbench.collision.response import METHODS, Step

from ..model.errors import InputError
from .spec import names_user_code

if TYPE_CHECKING:
    from .live import UserMethod


_ADMITTED: dict[str, UserMethod] = {}
_FOLDERS: dict[str, Path] = {}


def admit(method: Any, folder: Path = Path(), rect: str = "auto") -> None:
    """Load the code that a method names, if it names any."""
    if not (isinstance(method, str) and names_user_code(method)):
        return
    from .live import UserMethod

    if method in _ADMITTED and _FOLDERS[method] == folder.resolve():
        _ADMITTED[method].reload_if_saved()
        if not _ADMITTED[method].problem:
            return
    loaded = UserMethod(method, folder, rect)
    if method in _ADMITTED:
        _ADMITTED[method].close()
    _ADMITTED[method], _FOLDERS[method] = loaded, folder.resolve()


def admitted() -> dict[str, UserMethod]:
    return _ADMITTED


def name_of(method: Any) -> str:
    return method if isinstance(method, str) else getattr(method, "__name__", "function")


def body_kind(method: Any) -> str:
    """The kind of body that a method can move."""
    if not isinstance(method, str):
        return "any"
    return _ADMITTED[method].body if method in _ADMITTED else METHODS[method].body


def fresh_step(method: Any) -> Step:
    """A method that keeps state is a class, and is made anew for each run."""
    if isinstance(method, str):
        return _ADMITTED[method].fresh() if method in _ADMITTED else METHODS[method].step
    if inspect.isfunction(method) and _takes_a_rect(method):
        raise InputError(
            f"a method given as a function must be step(body, world, dt). Give one in pygame's terms by name, as "
            f'"{Path(inspect.getfile(method)).name}:{method.__name__}"'
        )
    return cast(Step, method() if inspect.isclass(method) else method)


def _takes_a_rect(function: FunctionType) -> bool:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return len(names) == 3 and "rect" in names[0] and names[1] != "world" and names[2] != "dt"
