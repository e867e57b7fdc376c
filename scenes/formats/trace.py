"""Traces in format 1: the moves of a rect that a running game has logged, one JSON object to a line."""

import itertools
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, Raw, UnsetType

from ..model.errors import InputError
from ..model.limits import check_count
from ..model.rects import Pair, Rect, RectMove, is_place
from .files import Coordinate, Length, Size, check_format, convert, naming
from .frame_trace import FORMAT as NEWEST
from .frame_trace import Header, read_header
from .json_lines import Lines, is_blank, parse_object, parsed_lines, read_lines

FORMAT = 1
_HEADER = 'a trace in format 2 must have {"format": 2} as its first line'

_Solids = list[tuple[Coordinate, Coordinate, Length, Length]]


class _Line(msgspec.Struct):
    rect: tuple[Coordinate, Coordinate, Size, Size] | UnsetType = UNSET
    move: tuple[Coordinate, Coordinate] | UnsetType = UNSET
    to: tuple[float | None, float | None] | UnsetType | None = UNSET
    solids: Raw = Raw()  # not parsed while it repeats the line before
    format: Any = UNSET


class Logged(NamedTuple):
    line: int
    asked: RectMove
    """Its `solids` is the same object for as long as they stay the same."""
    to: Pair | None
    """None if the game logged no finite position."""


_DECODER = msgspec.json.Decoder(_Line)


def read_trace(path: Path, warn: Callable[[str], None]) -> Iterator[Logged]:
    """One line at a time. Errors name the line; the caller names the file."""
    return moves_in(read_lines(path), warn)


def with_header(lines: Lines) -> tuple[Header | None, Lines]:
    """The header, if the trace is in format 2, and all the lines again."""
    rest = itertools.dropwhile(lambda line: is_blank(line[1]), lines)
    first = list(itertools.islice(rest, 1))
    if first and re.search(r'"format"\s*:\s*2(\.0*)?\s*[,}]', first[0][1]):
        with naming(f"line {first[0][0]}"):
            return read_header(first[0][1]), itertools.chain(first, rest)
    return None, itertools.chain(first, rest)


def moves_in(lines: Lines, warn: Callable[[str], None]) -> Iterator[Logged]:
    solids: list[Rect] = []
    solids_text, is_first = Raw(), True

    def move_in(number: int, text: str) -> Logged | None:
        nonlocal solids, solids_text, is_first
        line = _parsed(text)
        if line.solids and line.solids != solids_text and bytes(line.solids) != b"null":
            solids_text, solids = line.solids, _solids(line.solids)
        if (logged := _logged(number, line, solids)) and is_first:
            is_first = False
            if not solids_text:
                warn(f'line {number} has no "solids", so the moves are judged in empty space until one has')
        return logged

    return parsed_lines(lines, move_in, warn)


def _parsed(text: str) -> _Line:
    check_count(text.count("[") - 4, "solids")  # the other four: the list of them, rect, move and to
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        table = parse_object(text)  # the slow way knows the NaN that Python writes
    solids = table.pop("solids", None)
    return msgspec.structs.replace(convert(table, _Line), solids=Raw(json.dumps(solids).encode()))


def _solids(text: Raw) -> list[Rect]:
    try:
        solids = msgspec.json.decode(text, type=_Solids)
    except msgspec.DecodeError:
        with naming("solids"):
            solids = convert(json.loads(bytes(text), parse_int=float), _Solids)
    return [solid for solid in solids if solid[2] and solid[3]]  # as in pygame, a rect without area stops nothing


def _logged(number: int, line: _Line, solids: list[Rect]) -> Logged | None:
    if line.format not in (UNSET, FORMAT):  # some languages write 1 as 1.0
        check_format(line.format, NEWEST)
        raise InputError(_HEADER)
    if line.rect is UNSET or line.move is UNSET or line.to is UNSET:
        missing = [key for key in ("rect", "move", "to") if getattr(line, key) is UNSET]
        if len(missing) == 3 and (line.solids or line.format is not UNSET):  # a heading, or a new level
            return None
        other = f". Or {_HEADER}" * (len(missing) == 3)
        raise InputError(f"missing key {missing[0]!r}. A move has rect, move and to, in lower case{other}")
    x, y = line.to or (None, None)
    to = (x, y) if x is not None and y is not None and is_place(x, y) else None
    return Logged(number, RectMove(line.rect, line.move, solids), to)
