"""Reads files as people really save them, and writes files whole or not at all."""

import itertools
import math
import os
import re
import threading
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, inspect

from hitbench.collision.limits import LARGEST_COORDINATE

from ..model.errors import InputError, quoted_line, unknown
from ..model.limits import FILE_LIMIT, LARGEST_FILE, check_count

Coordinate = Annotated[float, Meta(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Length = Annotated[float, Meta(ge=0, le=LARGEST_COORDINATE)]
Size = Annotated[float, Meta(gt=0, le=LARGEST_COORDINATE)]

START = 2**16
"""Bytes: enough of a file to tell what it is."""
HEAD = 4
"""Bytes: enough to tell UTF-8, 16 and 32 apart, by the byte-order mark or the zeros."""

_T = TypeVar("_T")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252", "latin_1"]
_ALL_ALIKE = bytes.maketrans(bytes(range(1, 0xFE)), b'"' * 0xFD)  # but for zeros, and the bytes of a UTF-16 mark
_BYTE_ORDER_MARKS = re.compile("(?:\ufeff|ï»¿)*")  # the second is how one reads in damaged UTF-8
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


def stamp(path: Path) -> tuple[int, int] | None:
    """It changes when the file is saved."""
    try:
        status = path.stat()
    except OSError:  # some editors remove a file to save it
        return None
    return status.st_mtime_ns, status.st_size


def charset(data: bytes) -> str:
    """Of the encodings that can read all the data, the library takes the one that looks most like prose.

    Levels are not prose, and a grid such as #,.,# would pass for Chinese. So it judges only a head of plain signs.
    """
    from charset_normalizer import from_bytes

    sample = b"".join([data[:HEAD].translate(_ALL_ALIKE), data, bytes(-len(data) % 4)])  # whole letters, even if cut
    return from_bytes(
        sample, steps=1, chunk_size=HEAD, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )[0].encoding


def decode(data: bytes, sample_size: int | None = None) -> str:
    """Text in any encoding that an editor offers, with any line ends."""
    text = data.decode(charset(data[:sample_size]), errors="replace")
    if "\r" in text:
        for line_end in ("\r\r\n", "\r\n", "\r"):
            text = text.replace(line_end, "\n")
    return without_bom(text).removesuffix("\x1a")


def without_bom(text: str) -> str:
    return _BYTE_ORDER_MARKS.sub("", text, count=1)


def first_line(data: bytes) -> str:
    """The first that is not blank."""
    return decode(data[:START], HEAD).lstrip().partition("\n")[0]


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


def toml_value(value: Any) -> str:
    """On one line. tomli-w alone would give a table a header, and each number of a vector a line of its own."""
    import tomli_w

    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {toml_value(each)}' for key, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return tomli_w.dumps({"v": int(value) if whole else value}).removeprefix("v = ").strip()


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
        _check_keys(value, inspect.type_info(schema))
        raise InputError(f"{error!s:.300}".replace(str(LARGEST_COORDINATE), "1e9, the limit")) from None


def _check_keys(value: Any, schema: inspect.Type, name: str = "") -> None:
    """msgspec refuses an unknown key too, but does not say which keys it knows."""
    if isinstance(schema, inspect.ListType) and isinstance(value, list):
        for number, entry in enumerate(value, 1):
            _check_keys(entry, schema.item_type, f"{name} #{number}")
    elif isinstance(schema, inspect.StructType) and schema.forbid_unknown_fields and isinstance(value, dict):
        known = {field.encode_name: field.type for field in schema.fields}
        with naming(name) if name else nullcontext():
            for key, entry in value.items():
                if key not in known:
                    raise unknown("key", key, known)
                _check_keys(entry, known[key], key)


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
