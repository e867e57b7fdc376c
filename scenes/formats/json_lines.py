"""Reads a log of one JSON object to a line, which may be too long to hold and may end in the middle of a line."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from ..model.errors import InputError
from .files import HEAD, charset, without_bom

Lines = Iterable[tuple[int, str]]
"""Each with its number."""

_T = TypeVar("_T")
_LONGEST_LINE = 2**26


class _CutShort(InputError):
    pass


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The path "-" is standard input."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb") as file:
            text = io.TextIOWrapper(file, charset(file.peek(HEAD)[:HEAD]), errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if len(line) == _LONGEST_LINE:
                    raise InputError(f"a line is longer than the limit of {_LONGEST_LINE // 2**20} MB")
                yield number, without_bom(line)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


def is_blank(text: str) -> bool:
    return not text.strip(" \t\r\n\x1a\0\ufeff")


def parse_object(text: str) -> dict[str, Any]:
    try:
        table = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        opened = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        raise (_CutShort if opened else InputError)(f"not valid JSON: {getattr(error, 'msg', error)}") from None
    if not isinstance(table, dict):
        raise InputError('each line must be one JSON object, such as {"solids": [], "rect": ...}')
    return table


def parsed_lines(lines: Lines, parse: Callable[[int, str], _T | None], warn: Callable[[str], None]) -> Iterator[_T]:
    """The moves that `parse` finds in the lines. Only the last line may be cut short."""
    cut, is_empty = "", True
    for number, text in lines:
        if is_blank(text):
            continue
        if cut:
            raise InputError(cut)
        try:
            move = parse(number, text)
        except _CutShort as error:
            cut = f"line {number}: {error}"
            continue
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if move is not None:
            is_empty = False
            yield move
    if cut:
        warn(f"{cut.partition(':')[0]} was cut short, and is skipped")
    if is_empty:
        raise InputError("there are no moves in it")
