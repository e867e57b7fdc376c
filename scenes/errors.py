"""The one error that means "the input is wrong", and help with wording it."""

import difflib
from collections.abc import Iterable

__all__ = ["InputError"]


class InputError(ValueError):
    """Something that a person typed or saved cannot be used. The message says what, and needs no traceback."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    known = list(known)
    by_spelling = {_plain(each): each for each in known}
    nearest = difflib.get_close_matches(_plain(name), by_spelling, n=1, cutoff=0.62)
    hint = f"Did you mean {by_spelling[nearest[0]]!r}?" if nearest else f"Choose from: {', '.join(known) or 'nothing'}."
    return InputError(f"unknown {what} {name!r}. {hint}")


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
