"""Reads files as people really save them, and writes files whole or not at all."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from .errors import InputError, unknown
from .limits import LARGEST_FILE

__all__: list[str] = []

_T = TypeVar("_T")
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


@contextmanager
def naming(where: object) -> Iterator[None]:
    """Say in which file, or where in it, an input error was found."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def read_bytes(path: Path) -> bytes:
    try:
        too_large = path.stat().st_size > LARGEST_FILE
        with path.open("rb") as file:
            data = b"" if too_large else file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    if too_large or len(data) > LARGEST_FILE:
        raise InputError(f"it is larger than the limit of {LARGEST_FILE // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """Text in any encoding that an editor offers, with any line ends."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    return re.sub(r"\r+\n|\r", "\n", text).removesuffix("\x1a")


def read_toml(path: Path, newest: int) -> dict[str, Any]:
    try:
        table = tomllib.loads(decode(read_bytes(path)))
    except (ValueError, RecursionError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"not valid TOML: {error}") from None
    check_format(table.pop("format", 1), newest)
    return table


def check_format(number: object, newest: int) -> None:
    if isinstance(number, bool) or not isinstance(number, int | float) or number < 1 or number % 1:
        raise InputError(f"format must be a whole number from 1, not {number!r}")
    if number > newest:
        raise InputError(f"format {number} is newer than this hitbench reads ({newest}). Upgrade hitbench to open it.")


def convert(value: Any, schema: type[_T]) -> _T:
    """Check parsed data against a schema, and word a mismatch for the person who wrote the file."""
    try:
        return msgspec.convert(value, schema)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
    path = path.strip("`.")
    if stray := re.search(r"unknown field `(.*)`", problem, re.DOTALL):
        problem = str(unknown("key", stray[1], _keys_at(schema, path)))
    problem = problem.replace("Object missing required field", "missing key").replace("`", "'")
    problem = problem.replace("'float'", "a number").replace("'array'", "a list").replace("'object'", "a table")
    problem = problem.replace("1000000000.0", "1e9, the limit,").rstrip(",")
    place = re.sub(r"\[(\d+)\]", lambda index: f" #{int(index[1]) + 1}", path).replace(".", ", ")
    raise InputError(f"{place}: {problem}" if place else problem)


def _keys_at(schema: Any, path: str) -> list[str]:
    for name in re.findall(r"[a-z_]+", path):
        schema = next(field.type for field in msgspec.structs.fields(schema) if field.encode_name == name)
        while get_args(schema):
            schema = get_args(schema)[0]
    return list(getattr(schema, "__struct_encode_fields__", ()))


def write_whole(path: Path, data: bytes) -> None:
    """A full disk or a Ctrl-C leaves the old file as it was."""
    partial = path.parent / f".hitbench-{os.getpid()}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
