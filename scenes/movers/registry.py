"""From a method, as a person gives it, to its mover.

A user's code is loaded only by `admit`, which only a command line, a shots file or a Python caller reaches.
A scene file or a recording may name a method that has been admitted, and can never admit one.
"""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hitbench.collision import response
from hitbench.collision.response import METHODS

from ..model.errors import InputError
from ..model.settings import Parameter
from .forms import files_of, form_of
from .mover import Mover
from .replay import Replay, Traced, traced_here
from .spec import AUTO, Calling, CommandLine, names_user_code

if TYPE_CHECKING:
    from .live import UserMethod

_ADMITTED: dict[str, UserMethod] = {}


class MethodParameter(Parameter):
    """Beside its choices, it takes a function, a mover, or the name of code that has been admitted."""

    def check(self, value: Any) -> Any:
        if is_known(value) and str(value) not in METHODS:
            return value
        if names_user_code(str(value)):
            raise InputError(f"a file cannot make code run. To run {value}, name it with --method")
        return super().check(value)


def admit(method: Any, calling: Calling) -> Any:
    """Load the code that a method names, if it names any. Gives what a setting should hold for it."""
    if callable(method):
        return _of_function(method, calling)
    if isinstance(method, CommandLine):
        return _admit_program(method.text, calling._replace(folder=calling.folder.resolve()))
    if isinstance(method, str) and names_user_code(method) and not command_of(method):
        from .live import UserMethod  # only here: it brings in all that it takes to run a process

        calling = calling._replace(folder=calling.folder.resolve())
        if (old := _ADMITTED.get(method)) and old.calling == calling:
            old.reload_if_saved()
            if not old.problem:
                return method
        _ADMITTED[method] = UserMethod(method, calling)
        if old:
            old.close()
    return method


def _admit_program(command: str, calling: Calling) -> str:
    """Under the name that it gives itself, with a number if that is taken."""
    from .live_program import UserProgram

    for name, old in _ADMITTED.items():
        if command_of(name) == command and old.calling == calling:
            old.reload_if_saved()
            if not old.problem:
                return name
            _ADMITTED.pop(name).close()
            break
    program = UserProgram(command, calling)
    names = (program.name if number == 1 else f"{program.name} {number}" for number in itertools.count(1))
    # The same command from another folder takes the name over, as a function does.
    program.name = next(name for name in names if not is_known(name) or command_of(name) == command)
    if replaced := _ADMITTED.get(program.name):
        replaced.close()
    _ADMITTED[program.name] = program
    return program.name


def command_of(method: Any) -> str:
    """Empty unless it is the name of a program."""
    return getattr(_ADMITTED.get(method), "command", "") if isinstance(method, str) else ""


def admitted() -> dict[str, UserMethod]:
    return _ADMITTED


def is_known(method: Any) -> bool:
    return callable(method) or isinstance(method, Mover) or str(method) in _ADMITTED or str(method) in METHODS


def mover_for(method: Any) -> Mover:
    if isinstance(method, Mover):
        return method
    if callable(method):
        return _of_function(method, AUTO)
    return _ADMITTED[method].mover if method in _ADMITTED else _built_in(method)


def name_of(method: Any) -> str:
    if callable(method):
        return getattr(method, "__name__", "function")
    return method.name if isinstance(method, Mover) else str(method)


@cache
def _built_in(name: str) -> Mover:
    method = METHODS[name]
    library = "world", "nearby", "model"  # what a user's method is given is not stepped into here either
    files = [str(file) for file in Path(response.__file__).parent.glob("*.py") if file.stem not in library]

    def trace(replay: Replay) -> Traced:
        return traced_here(lambda: method.step, files, replay._replace(calls=replay.calls[-1:]))  # it keeps no state

    return Mover(name, lambda: method.step, method.body, trace=trace, is_built_in=True)


def _of_function(method: Callable[..., Any], calling: Calling) -> Mover:
    """It runs in this process, so its errors are raised as they are. A class is made anew for each run."""

    def made() -> Any:
        return method() if inspect.isclass(method) else method

    _, form, rect, *_ = calling.checked()
    if (form_of(made()) if form == "auto" else form) != "move":
        return Mover(name_of(method), made, trace=partial(traced_here, made, files_of(method)))
    from .asking import in_this_process

    return in_this_process(name_of(method), made, rect)
