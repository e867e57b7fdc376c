"""How a function is named on the command line."""

from __future__ import annotations

from typing import NamedTuple

from ..model.errors import InputError

RECTS = ("auto", "rect", "frect", "float")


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
