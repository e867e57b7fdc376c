"""STL, binary and text. It is read here because trimesh silently drops a solid that is cut short."""

import re
from array import array
from pathlib import Path

import numpy as np

from ..formats.files import decode
from ..model.errors import InputError, quoted_line
from ..model.limits import check_count
from .guards import as_text
from .level import Level, LevelOptions, Skips
from .mesh import Part, mesh_level

_HEADER = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
_SOLID = re.compile(r"\s*solid\b[ \t]*(.*?)(?=\n|$|\bfacet\s+normal\b)", re.IGNORECASE)
_TEXT_FACET = re.compile(
    r"\s*facet(?:\s+normal(?:\s+\S+){3})?\s+outer\s+loop"
    + r"\s+vertex\s+(\S+)\s+(\S+)\s+(\S+)" * 3
    + r"\s+end\s?loop\s+end\s?facet",
    re.IGNORECASE,
)
_END_SOLID = re.compile(r"\s*end ?solid.*\s*", re.IGNORECASE)


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    count = int.from_bytes(data[_HEADER - 4 : _HEADER], "little")
    size = _HEADER + count * _FACET.itemsize
    # Binary files often begin with "solid" too, so the size and the bytes after the header decide.
    if size != len(data) and not re.search("[\0-\x08]", decode(data[:512])):
        parts = _text_parts(as_text(data))
    elif size > len(data):
        raise InputError(f"not an STL file, or cut short: it has {len(data):,} bytes, and its header needs {size:,}")
    elif len(data) - size >= _FACET.itemsize and data[size:].strip(b"\0"):
        raise InputError(f"not an STL file, or damaged: it goes on after the {count:,} triangles that its header gives")
    else:
        check_count(count, "triangles")
        parts = [Part("mesh", np.frombuffer(data, _FACET, count, _HEADER)["corners"].astype(float))]
    return mesh_level(parts, {}, Skips(), options, usual_up="z")


def _text_parts(text: str) -> list[Part]:
    if not _SOLID.match(text):
        raise InputError("not an STL file: it is text, but does not begin with `solid`")
    check_count(text.count("endfacet") + text.count("ENDFACET"), "triangles")  # before the slow work
    parts, position, total = [], 0, 0
    while solid := _SOLID.match(text, position):
        numbers, position = array("d"), solid.end()
        while facet := _TEXT_FACET.match(text, position):
            try:
                numbers.extend(map(float, facet.groups()))
            except ValueError:
                corners = quoted_line(" ".join(facet.groups()))
                raise InputError(f"the facet at line {_line(text, position)} is malformed: {corners}") from None
            check_count(total := total + 1, "triangles")
            position = facet.end()
        if not (end := _END_SOLID.match(text, position)):
            raise _malformed(text, position)
        parts.append(Part(solid[1].strip() or "mesh", np.array(numbers).reshape(-1, 3, 3)))
        position = end.end()
    if position < len(text):
        raise _malformed(text, position)
    return parts


def _malformed(text: str, position: int) -> InputError:
    line = _line(text, position)
    return InputError(f"it is malformed or cut short at line {line}, where a whole facet or `endsolid` should be")


def _line(text: str, position: int) -> int:
    """Of the first word from there on."""
    return text.count("\n", 0, len(text) - len(text[position:].lstrip())) + 1
