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
_TYPES = {
    "float": "a number", "int": "a whole number", "str": "text", "bool": "true or false", "array": "a list",
    "object": "a table",
}  # fmt: skip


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


def in_plain_words(problem: str) -> str:
    """One of msgspec's messages, for someone who does not know Python's types."""

    def types(found: re.Match[str]) -> str:
        names = [name for name in found[1].split(" | ") if name != "null"] or ["null"]
        return " or ".join(_TYPES.get(name, name) for name in names)

    if "missing required field" in problem:
        return problem.replace("Object missing required field", "missing key").replace("`", "'")
    problem = re.sub(r"`([a-z |]+)`", types, problem.replace("got `float`", "got a number with a decimal point"))
    return re.sub(r"(-?)1000000000\.0", r"\g<1>1e9, the limit", problem)[: 2 * _MOST_LETTERS]


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
