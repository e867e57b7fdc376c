"""Wavefront OBJ. It is read here because trimesh misreads negative indices and concave faces."""

from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hitbench.collision.limits import MOST_POINTS, MOST_TRIANGLES

from ..formats.files import numbered_lines
from ..model.errors import InputError, quoted_line
from ..model.limits import check_count
from .guards import as_text
from .level import Level, LevelOptions, Skips
from .mesh import Part, mesh_level
from .names import spawn_rank
from .polygons import Floats, triangulate

_LOOKS = {"vt", "vn", "vp", "s", "mg", "usemtl", "mtllib", "usemap", "maplib"}
_CURVE_DETAILS = {"cstype", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end"}
_SKIPPED = {
    "l": ("lines", "they have no surface"),
    "p": ("points", "they have no surface"),
    "f": ("faces with fewer than 3 corners", "they have no surface"),
    **dict.fromkeys(["curv", "curv2", "surf"], ("curves and curved surfaces", "only polygons are read")),
    "": ("lines of text", "they are not OBJ statements that hitbench knows"),
}


def read(data: bytes, folder: Path, options: LevelOptions) -> Level:
    text, file = as_text(data), _Statements()
    # Counting these takes a moment, where reading up to the limit takes many seconds.
    for start, what, limit in (("f ", "triangles", MOST_TRIANGLES), ("v ", "vertices", MOST_POINTS)):
        check_count(text.startswith(start) + text.count(f"\n{start}"), what, limit)
    unended = text.count("\n") + 1
    for number, line in _statements(text):
        try:
            file.take(line.split(maxsplit=MOST_TRIANGLES + 3), number, is_last=number == unended)
        except InputError:
            raise
        except (ValueError, IndexError, OverflowError):
            raise InputError(f"line {number} is malformed or cut short: {quoted_line(line)}") from None
    if not file.vertices:
        raise InputError("not an OBJ mesh: it has no vertices")
    return mesh_level(file.parts(), file.markers, file.skips, options, usual_up="y")


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Without comments. A backslash continues a vertex or a face; at the end of any other line it is part of a path."""
    carried: list[str] = []
    for number, line in numbered_lines(text):
        line = line.partition("#")[0]
        if line.endswith("\\") and (carried or line[0] in "vf"):
            carried.append(line[:-1])
        elif carried:
            yield number, " ".join([*carried, line])
            carried = []
        elif line:
            yield number, line
    if carried:
        yield number, " ".join(carried)


class _Statements:
    """What a file has said so far. Numbers go into flat arrays, which take a tenth of the room of lists."""

    def __init__(self) -> None:
        self.vertices = array("d")
        self.markers: dict[str, Floats] = {}
        self._corners = array("q")
        self._faces = array("q")
        """Four numbers for each face: its corners, its part, its line, and the vertices before it."""
        self._triangles = 0
        self._object = self._group = ""
        self._parts = {("", ""): 0}
        self._part = 0
        self.skips = Skips(dict.fromkeys(_SKIPPED.values(), 0))

    def take(self, words: list[str], line: int, is_last: bool) -> None:
        key = words[0]
        if key == "v":
            self.vertices.extend((float(words[1]), float(words[2]), float(words[3])))
            if len(self.vertices) > 3 * MOST_POINTS:
                check_count(len(self.vertices) // 3, "vertices", MOST_POINTS)
        elif key == "f" and len(words) > 3:
            self._triangles += len(words) - 3
            if self._triangles > MOST_TRIANGLES:
                check_count(self._triangles, "triangles")
            self._corners.extend([int(word.partition("/")[0]) for word in words[1:]])
            self._faces.extend((len(words) - 1, self._part, line, len(self.vertices) // 3))
        elif key == "f" and is_last:
            raise ValueError
        elif key in ("o", "g"):
            name = " ".join(words[1:])
            self._object, self._group = (name, "") if key == "o" else (self._object, name)
            self._part = self._parts.setdefault((self._object, self._group), len(self._parts))
        elif key == "p" and spawn_rank(name := self._group or self._object):
            index = int(words[1])
            self.markers[name] = np.frombuffer(self.vertices).reshape(-1, 3)[index - (index > 0)].copy()
        elif key not in _LOOKS and key not in _CURVE_DETAILS:
            self.skips[_SKIPPED.get(key, _SKIPPED[""])] += 1

    def parts(self) -> list[Part]:
        vertices = np.frombuffer(self.vertices).reshape(-1, 3)
        sizes, parts, lines, before = np.array(self._faces).reshape(-1, 4).T
        written = np.array(self._corners)
        corners = np.where(written < 0, written + before.repeat(sizes), written - 1)
        for wrong in np.flatnonzero((corners < 0) | (corners >= len(vertices)))[:1]:
            raise InputError(
                f"line {lines.repeat(sizes)[wrong]}: vertex index {written[wrong]} is out of range, "
                f"since there are {len(vertices) if written[wrong] >= 0 else before.repeat(sizes)[wrong]:,} vertices"
            )

        triangles = np.empty((self._triangles, 3, 3))
        first_corner, first_triangle = sizes.cumsum() - sizes, (sizes - 2).cumsum() - (sizes - 2)
        for size in np.unique(sizes):
            alike = sizes == size
            polygons = vertices[corners[first_corner[alike, None] + np.arange(size)]]
            triangles[first_triangle[alike, None] + np.arange(size - 2)] = triangulate(polygons)

        owners = parts.repeat(sizes - 2)
        ends = np.bincount(owners, minlength=len(self._parts)).cumsum()
        pieces = np.split(triangles[owners.argsort(kind="stable")], ends[:-1])
        return [
            Part(group or name or "mesh", piece, (name,) if name and group else ())
            for (name, group), piece in zip(self._parts, pieces, strict=True)
        ]
