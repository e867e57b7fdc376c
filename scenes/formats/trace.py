"""Reads a trace: the moves that a running game has logged, one JSON object to a line."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, Raw, UnsetType

from ..model.errors import InputError
from ..model.limits import check_count
from ..model.rects import Pair, Rect, RectMove, is_place
from .files import HEAD, Coordinate, Length, Size, charset, check_format, convert, naming, without_bom

FORMAT = 1
_LONGEST_LINE = 2**26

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


class _CutShort(InputError):
    pass


_DECODER = msgspec.json.Decoder(_Line)


def read_trace(path: Path, warn: Callable[[str], None]) -> Iterator[Logged]:
    """One line at a time. The path "-" is standard input. Errors name the line; the caller names the file."""
    return moves_in(enumerate(_lines(path), 1), warn)


def moves_in(lines: Iterable[tuple[int, str]], warn: Callable[[str], None]) -> Iterator[Logged]:
    solids: list[Rect] = []
    solids_text, cut, count = Raw(), "", 0
    for number, text in lines:
        if not text.strip(" \t\r\n\x1a\0\ufeff"):
            continue
        if cut:
            raise InputError(cut)
        try:
            line = _parsed(text)
            if line.solids and line.solids != solids_text and bytes(line.solids) != b"null":
                solids_text, solids = line.solids, _solids(line.solids)
            logged = _logged(number, line, solids)
        except _CutShort as error:
            cut = f"line {number}: {error}"
            continue
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if logged:
            if not count and not solids_text:
                warn(f'line {number} has no "solids", so the moves are judged in empty space until one has')
            count += 1
            yield logged
    if cut:
        warn(f"{cut.partition(':')[0]} was cut short, and is skipped")
    if not count:
        raise InputError("there are no moves in it")


def _lines(path: Path) -> Iterator[str]:
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb") as file:
            text = io.TextIOWrapper(file, charset(file.peek(HEAD)[:HEAD]), errors="replace")
            while line := text.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    raise InputError(f"a line is longer than the limit of {_LONGEST_LINE // 2**20} MB")
                yield without_bom(line)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


def _parsed(text: str) -> _Line:
    check_count(text.count("[") - 4, "solids")  # the other four: the list of them, rect, move and to
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        pass  # the slow way knows the NaN that Python writes
    try:
        table = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        opened = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        raise (_CutShort if opened else InputError)(f"not valid JSON: {getattr(error, 'msg', error)}") from None
    if not isinstance(table, dict):
        raise InputError('each line must be one JSON object, such as {"solids": [], "rect": ...}')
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
        check_format(line.format, FORMAT)
    if line.rect is UNSET or line.move is UNSET or line.to is UNSET:
        missing = [key for key in ("rect", "move", "to") if getattr(line, key) is UNSET]
        if len(missing) == 3 and (line.solids or line.format is not UNSET):  # a heading, or a new level
            return None
        raise InputError(f"missing key {missing[0]!r}. A move has rect, move and to, in lower case")
    x, y = line.to or (None, None)
    to = (x, y) if x is not None and y is not None and is_place(x, y) else None
    return Logged(number, RectMove(line.rect, line.move, solids), to)
