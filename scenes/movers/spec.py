"""How a function is named on the command line, and how it is to be called."""

from __future__ import annotations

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


def _is_dotted(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


AUTO = Calling()
