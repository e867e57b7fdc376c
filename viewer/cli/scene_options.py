"""The options that go with a SCENE, declared once for every command that takes one."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from .shared import Allow


def _one(flag: str, metavar: str, text: str) -> Any:
    return Annotated[str | None, Option(flag, metavar=metavar, help=text)]


def _many(flag: str, metavar: str, text: str) -> Any:
    return Annotated[list[str] | None, Option(flag, metavar=metavar, help=text)]


# Numbers are taken as text, so that one place checks them, whether they came from here, a file or Python.
_OPTIONS = {
    "method": _many("--method", "NAME", "See `list`, or give FILE.py:FUNCTION. Repeat it to compare."),
    "command": _many("--command", "COMMAND", "A program that talks JSON lines, as a method. Repeat it to compare."),
    "speed": _one("--speed", "N", "Units a second."),
    "direction": _one("--direction", "DEGREES", "From +x toward +y."),
    "heading": _one("--heading", "DEGREES", "About y."),
    "fps": _many("--fps", "N", "Steps a second. Repeat it to compare."),
    "values": _many("--set", "NAME=VALUE", "Any parameter; see `list`."),
    "allow": Allow,
    "code": _one("--preset", "FILE.py", "The preset file that a recording was made with."),
    "rect": _one("--rect", "KIND", "What your function is given: pygame's Rect or FRect, or float."),
    "form": _one("--form", "FORM", "Whether your function is a move or a step, where that cannot be told."),
    "timeout": _one("--timeout", "SECONDS", "An answer of your code that takes longer is a hang.  [default: 2]"),
    "start": _one("--start", "X,Y[,Z]", "In a level: where the body's center starts."),
    "body_size": _one("--body-size", "WxH", "In a level: the body's width and height."),
    "solid": _one("--solid", "NAMES", "In a level: the solid layers, objects or cell values, as in a,b*,1-9,-c."),
    "one_way": _one("--one-way", "NAMES", "In a level: what is one-way, written like --solid."),
    "map": _one("--map", "NAME", "Which level of an LDtk project, or which grid of a Python file."),
    "up": _one("--up", "AXIS", "In a mesh: the axis that points up."),
    "scale": _one("--scale", "N", "In a level: world units for each of its own."),
}


def with_scene_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options, and hands them to it together as its first argument, an `Options`."""

    @functools.wraps(command)
    def with_options(**given: Any) -> None:
        from hitbench.scenes.playback.options import Options

        command(Options.of(**{name: given.pop(name, None) for name in _OPTIONS}), **given)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [
        *own,
        *(inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in _OPTIONS.items()),
    ]
    del with_options.__wrapped__
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options
