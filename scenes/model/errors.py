"""The one error that means "the input is wrong", and help with wording it."""

import difflib
import re
from collections.abc import Iterable

_MOST_LETTERS = 80  # of what a message quotes from a file
_LOOKALIKES = {
    "[“”‘’]": "Quotes must be straight, not curly",
    "[−–]": "A minus must be typed as -",
    "\xa0": "It has a no-break space",
    r"^[^][{\"']*(?<![\d,])\d+,\d+(?![\d,])": "Numbers need a decimal point, not a comma",
}


class InputError(ValueError):
    """Something that a person typed or saved cannot be used. The message says what, and needs no traceback."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    name, known = name[:_MOST_LETTERS], list(known)
    by_spelling = {_plain(each): each for each in known}
    nearest = difflib.get_close_matches(_plain(name), by_spelling, n=1, cutoff=0.62)
    hint = f"Did you mean {by_spelling[nearest[0]]!r}?" if nearest else f"Choose from: {', '.join(known) or 'nothing'}."
    return InputError(f"unknown {what} {name!r}. {hint}")


def quoted_line(line: str) -> str:
    """A line that could not be read, with the likely cause if a word processor or a locale has been at it."""
    line = line.strip()[:_MOST_LETTERS]
    return "".join([repr(line), *(f". {hint}" for sign, hint in _LOOKALIKES.items() if re.search(sign, line))])


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
