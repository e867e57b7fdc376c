"""Reads files as people really save them, and writes files whole or not at all."""

import itertools
import json
import os
import re
import threading
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta

from hitbench.collision.limits import LARGEST_COORDINATE

from ..model.errors import InputError, in_plain_words, quoted_line, unknown
from ..model.limits import FILE_LIMIT, LARGEST_FILE, check_count

Coordinate = Annotated[float, Meta(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Length = Annotated[float, Meta(ge=0, le=LARGEST_COORDINATE)]
Size = Annotated[float, Meta(gt=0, le=LARGEST_COORDINATE)]

_T = TypeVar("_T")
_PIECE = 2**20  # letters
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{300})\S{4,}")  # messages quote the file, which may be junk


@contextmanager
def naming(where: object) -> Iterator[None]:
    """Say in which file, or where in it, an input error was found."""
    try:
        yield
    except InputError as error:
        raise InputError(_ENDLESS_WORD.sub(r"\1...", f"{where}: {error}")) from None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """As `naming`, for all the work on one file. A file within the limits can still be too much for this machine."""
    with naming(path):
        try:
            yield
        except RecursionError:
            raise InputError("it is nested too deeply") from None
        except MemoryError:
            raise InputError("there is not enough memory to read it") from None


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    """The whole file, or with `most` only its beginning."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, so it is read until it has given too much.
            data = b"" if size > LARGEST_FILE else file.read(min(size, most) or most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {_cause(error)}") from None
    if max(size, len(data)) > LARGEST_FILE:
        raise InputError(f"it is larger than {FILE_LIMIT}")
    return data


def encoding_of(start: bytes) -> str:
    """UTF-8, 16 or 32, by the byte-order mark, or else by the zeros in the first letter."""
    return json.detect_encoding(start)


def decode(data: bytes) -> str:
    """Text in any encoding that an editor offers, with any line ends."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    if "\r" in text:
        for line_end in ("\r\r\n", "\r\n", "\r"):
            text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def pieces(text: str, mark: str) -> Iterator[str]:
    """The text cut at some of its marks. Splitting it at all of them at once can take 30 times its own memory."""
    start = 0
    while (end := text.find(mark, start + _PIECE)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, without the space at their ends."""
    lines = itertools.chain.from_iterable(piece.split("\n") for piece in pieces(text, "\n"))
    return filter(itemgetter(1), enumerate(map(str.strip, lines), 1))


def read_toml(path: Path, newest: int) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path)), newest)


def parse_toml(text: str, newest: int) -> dict[str, Any]:
    check_count(text.count("\n[[") + text.count("{"), "tables")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+), column", str(error))
        line = next((line for number, line in numbered_lines(text) if number == int(place[1])), "") if place else ""
        raise InputError(f"not valid TOML: {error}{f': {quoted_line(line)}' if line else ''}") from None
    check_format(table.pop("format", 1), newest)
    return table


def check_format(number: object, newest: int) -> None:
    if isinstance(number, bool) or not isinstance(number, int | float) or number < 1 or number % 1:
        raise InputError(f"format must be a whole number from 1, not {number!r:.60}")
    if number > newest:
        raise InputError(f"format {number} is newer than this hitbench reads ({newest}). Upgrade hitbench to open it.")


def convert(value: Any, schema: type[_T], strict: bool = True) -> _T:
    """Check parsed data against a schema. Unless `strict`, numbers may be spelled as text, as they are in XML."""
    try:
        return msgspec.convert(value, schema, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, path = str(error).partition(" - at `$")
    path = path.strip("`.")
    stray = re.search(r"unknown field `(.*)`", problem, re.DOTALL)
    problem = _stray_key(stray[1], schema, path) if stray else in_plain_words(problem)
    place = re.sub(r"\[(\d+)\]", lambda index: f" #{int(index[1]) + 1}", path).replace("[...]", "").replace(".", ", ")
    raise InputError(f"{place}: {problem}" if place else problem)


def _stray_key(key: str, schema: Any, path: str) -> str:
    """In TOML a key belongs to the last heading above it, so one that is added at a file's end is often astray."""
    top = {field.encode_name: field.type for field in msgspec.structs.fields(schema)}
    if path and key in top and not _keys_of(top[key]):
        return f"{key!r} is a key of the whole file. Move it to the top, above the first [table]."
    here = _keys_of(top[path.partition("[")[0]] if path else schema)
    homes = [
        f"[[{name}]]" if get_origin(kind) is list else f"[{name}]"
        for name, kind in top.items()
        if key in _keys_of(kind)
    ]
    if homes:
        return f"{key!r} belongs under {' or '.join(homes)}. Here, choose from: {', '.join(here)}."
    return str(unknown("key", key, here))


def _keys_of(kind: Any) -> tuple[str, ...]:
    return _keys_of(get_args(kind)[0]) if get_origin(kind) is list else getattr(kind, "__struct_encode_fields__", ())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot write {path}: {_cause(error)}") from None


def write_whole(path: Path, data: bytes) -> None:
    """A full disk or a Ctrl-C leaves the old file as it was."""
    partial = path.parent / f".hitbench-{os.getpid()}-{threading.get_ident()}.partial"
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    return str(error.strerror) if isinstance(error, OSError) else "this system cannot have a file of that name"
