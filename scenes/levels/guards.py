"""The checks that all readers make of what a file holds, and of the other files that it names."""

import json
import os
import re
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from hitbench.collision.limits import LARGEST_COORDINATE

from ..formats.files import convert, decode, read_bytes
from ..model.errors import InputError
from ..model.limits import LARGEST_FILE, check_count

_T = TypeVar("_T")
_MOST_VALUES = LARGEST_FILE // 4


def check_coordinates(values: ArrayLike) -> None:
    largest = np.maximum(np.max(values, initial=0), -np.min(values, initial=0))
    if not np.isfinite(largest):
        raise InputError("it has a coordinate that is not a finite number")
    if largest > LARGEST_COORDINATE:
        raise InputError(f"it has a coordinate of size {largest:,.12g}, past the limit of 1e9")


def as_text(data: bytes) -> str:
    text = decode(data)
    if "\0" in text:
        raise InputError("it holds binary data, not text")
    return text


def parse_json(text: str) -> Any:
    check_count(max(map(text.count, "{[")), "JSON objects or lists")
    check_count(text.count(","), "values", _MOST_VALUES)
    try:
        return json.loads(text, parse_float=_number, object_hook=_without_nulls)
    except ValueError as error:
        raise InputError(f"not valid JSON, or cut short: {error}") from None


def _number(text: str) -> float:
    """glTF allows 4.0 wherever it wants 4."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def fit(value: Any, schema: type[_T]) -> _T:
    """Other programs write these files, and some spell numbers as text."""
    return convert(value, schema, strict=False)


def linked_path(folder: Path, reference: str) -> Path:
    """Where a file that a level names lies. Addresses are refused, and so are Windows shares."""
    reference = reference.replace("\\", "/")
    if re.match(r"//|[a-zA-Z][\w+.-]+://", reference):
        raise InputError("it is a network address, and hitbench reads only local files")
    return folder / reference


def read_linked(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises). A pipe or a device might never end
        raise InputError(f"there is no such file (looked for {path})")
    return read_bytes(path)
