"""How a function is named on the command line, and how it is to be called."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..model.errors import InputError, unknown
from .forms import FORMS, RECTS


class Calling(NamedTuple):
    folder: Path = Path()
    form: str = "auto"
    rect: str = "auto"
    """What a function in pygame's terms is given."""
    timeout: float = 2.0
    """Seconds that an answer may take."""
    whole_pixels: bool = False
    """Whether its game has no fractional positions or speeds."""

    def checked(self) -> Calling:
        for name, value, choices in (("form", self.form, FORMS), ("rect", self.rect, RECTS)):
            if value.lower() not in choices:
                raise unknown(name, value, choices)
        return self._replace(folder=self.folder.absolute(), form=self.form.lower(), rect=self.rect.lower())


@dataclass(frozen=True)
class CommandLine:
    """A method that is another program."""

    text: str


class Spec(NamedTuple):
    place: str
    """A file, or a module."""
    name: str
    """A function, or Class.method."""

    @staticmethod
    def parse(text: str) -> Spec:
        if not names_user_code(text):
            raise InputError(
                f"{text!r} names no function. Write FILE.py:FUNCTION, FILE.py:Class.method or package.module:function"
            )
        place, _, name = text.strip().rpartition(":")
        return Spec(place, name)

    @property
    def is_file(self) -> bool:
        return self.place.lower().endswith((".py", ".pyw"))


def names_user_code(text: str) -> bool:
    """Whether a text is FILE.py:FUNCTION, FILE.py:Class.method or package.module:function."""
    place, _, name = text.strip().rpartition(":")  # the last colon, since a Windows path has one too
    return "\0" not in place and _is_dotted(name) and (Spec(place, name).is_file or _is_dotted(place))


def command_words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # there a backslash is part of a path
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"command {command!r}: {error}") from None
    if not words:
        raise InputError('command is empty. Name a program, as in --command "node move.js"')
    return words


def relocated(command: str, folder: Path, spell: Callable[[Path], str] = str) -> str:
    """A command that is run in a folder, with the files that it names there spelled for use from elsewhere."""
    words = command_words(command)
    return shlex.join(spell(folder / word) if _is_local(folder, word) else word for word in words)


def _is_local(folder: Path, word: str) -> bool:
    """A bare word such as `godot` is a program on the path, even where a folder has that name."""
    return any(sign in word for sign in "./\\") and os.path.exists(folder / word)  # noqa: PTH110


def _is_dotted(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


AUTO = Calling()
